"""What guests may ask of `donka-web`. docs/browser.md states each of these."""

DEFAULT_PORT = 7653

MAX_GUESTS = 250
MAX_CONNECTIONS = 2000
"""A browser opens several at once, for the page's files."""
MAX_GUESTS_PER_ADDRESS = 16
MAX_CONNECTIONS_PER_ADDRESS = 64

MAX_MESSAGE_BYTES = 16 * 1024
MESSAGES_A_SECOND, MESSAGE_BURST = 20, 100
BYTES_A_SECOND, BYTE_BURST = 16 * 1024, 256 * 1024
"""For all of an address's connections together. Past it they are read more slowly."""
MESSAGE_COST = 512
"""In bytes, on top of its own: acting on a message takes longer than reading it."""

HELLO_WITHIN = 10.0
SEND_WITHIN = 20.0
PAUSE_AFTER_WRONG_GUESS = 2.0
