"""Keeps a client that a test starts away from the real home folder."""

import os

_KEPT = ("PATH", "TMPDIR", "TEMP", "TMP", "SYSTEMROOT")


def environment(home, **changes):
    """Of someone who has nothing but this home folder."""
    kept = {key: value for key, value in os.environ.items() if key in _KEPT}
    usual = {"HOME": str(home), "LOGNAME": "vesi", "LANG": "C.UTF-8", "TERM": "xterm-256color"}
    variables = kept | usual | changes
    # Windows names its folders by a system call, which platformdirs lets this override.
    return variables | {"WIN_PD_OVERRIDE_LOCAL_APPDATA": variables["HOME"]}
