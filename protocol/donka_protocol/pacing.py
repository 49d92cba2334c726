"""The seconds for which a client shows things, at normal speed. A clock starts after them."""

CARD_TIME = 0.55
TRICK_TIME = 1.2
MOON_TIME = 3.5
