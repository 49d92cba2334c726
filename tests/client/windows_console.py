"""A client in a Windows console of its own.

Only a process that shares a console can type into it and read it. So this file is also run as
that process: for each line of JSON that it is sent, it types the text and answers with the screen.
"""

import ctypes
import json
import msvcrt
import os
import signal
import struct
import subprocess
import sys
import time

PATIENCE = 90
CTRL_C = "\x03"

_KEY_EVENT = struct.Struct("=H2xiHHHHI")
_CELLS = 10_000


class Console:
    def __init__(self, command, **popen):
        self._typist = subprocess.Popen(
            [sys.executable, __file__, *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            creationflags=subprocess.CREATE_NO_WINDOW,
            **popen,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._typist.communicate()

    def press(self, keys):
        print(json.dumps(keys), file=self._typist.stdin, flush=True)
        self.screen = json.loads(self._typist.stdout.readline())

    def type(self, line):
        self.press(line + "\r")

    def sees(self, text):
        deadline = time.monotonic() + PATIENCE
        self.press("")
        while text not in self.screen:
            assert time.monotonic() < deadline, self.screen
            time.sleep(0.05)
            self.press("")


def _type_for(command):
    kernel, count = ctypes.WinDLL("kernel32"), ctypes.byref(ctypes.c_ulong())
    signal.signal(signal.SIGINT, lambda *_: None)
    keys, screen = os.open("CONIN$", os.O_RDWR), os.open("CONOUT$", os.O_RDWR)
    into, out = (ctypes.c_void_p(msvcrt.get_osfhandle(each)) for each in (keys, screen))
    client = subprocess.Popen(command, stdin=keys, stdout=screen, stderr=screen)
    for line in sys.stdin:
        for key in json.loads(line):
            if key == CTRL_C:
                kernel.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
            else:
                event = _KEY_EVENT.pack(1, True, 1, 13 * (key == "\r"), 0, ord(key), 0)
                kernel.WriteConsoleInputW(into, event, 1, count)
        cells = ctypes.create_unicode_buffer(_CELLS + 1)
        kernel.ReadConsoleOutputCharacterW(out, cells, _CELLS, 0, count)
        print(json.dumps(" ".join(cells.value.split())), flush=True)
    client.kill()


if __name__ == "__main__":
    _type_for(sys.argv[1:])
