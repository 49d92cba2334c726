"""`python -m donka_lab`."""

import sys

from donka_server.bots.hard import one_core

one_core.limit_numpy()

from .cli import main  # noqa: E402

sys.exit(main(sys.argv[1:]))
