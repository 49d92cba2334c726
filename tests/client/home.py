"""Keeps a client that a test starts away from the real home folder."""

import os


def environment(home, **changes):
    """Of someone who has nothing but this home folder."""
    kept = {
        key: value for key, value in os.environ.items() if key in ("PATH", "TMPDIR", "SYSTEMROOT")
    }
    usual = {"HOME": str(home), "LOGNAME": "vesi", "LANG": "C.UTF-8", "TERM": "xterm-256color"}
    return kept | usual | changes
