"""What guests may ask of `donka-web`. docs/browser.md states each of these."""

DEFAULT_PORT = 7653

MAX_GUESTS = 250
MAX_CONNECTIONS = 2000
"""A browser opens several connections at once, to fetch the page's files."""
MAX_GUESTS_PER_ADDRESS = 16
MAX_CONNECTIONS_PER_ADDRESS = 64

MAX_MESSAGE_BYTES = 16 * 1024
MESSAGES_A_SECOND, MESSAGE_BURST = 20, 100
BYTES_A_SECOND, BYTE_BURST = 16 * 1024, 256 * 1024
"""All of an address's connections share this rate. Past it, they are read more slowly."""
MESSAGE_COST = 512
"""Each message counts as this many bytes more, since acting on it takes longer than reading it."""

HELLO_WITHIN = 10.0
SEND_WITHIN = 20.0
PAUSE_AFTER_WRONG_GUESS = 2.0
CLIENT_KEPT_FOR = 60 * 60.0
"""A guest's client waits this long for its tab to come back."""
