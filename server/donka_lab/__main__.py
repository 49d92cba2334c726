"""`python -m donka_lab`."""

import sys

from donka_server.bots.hard import threads

threads.use_one()

from .cli import main  # noqa: E402

sys.exit(main())
