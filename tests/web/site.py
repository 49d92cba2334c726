"""The installed `donka-web`, on loopback."""

import re
import subprocess

from tests.support.servers import command


class SiteProcess:
    def __init__(self, server, log):
        self.server, self.log, self.port = server, log, 0

    def start(self):
        """After a stop, it comes back on the same port."""
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [command("donka-web"), self.server.address, f"--listen=127.0.0.1:{self.port}"],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        for line in self.process.stdout:
            if found := re.search(r"http://127\.0\.0\.1:(\d+)/", line):
                self.url, self.port = found[0], int(found[1])
                return self
        raise AssertionError(f"donka-web did not start: {self.log.read_text()}")

    def stop(self, kill=False):
        self.process.kill() if kill else self.process.terminate()
        code = self.process.wait(timeout=30)
        self.process.stdout.close()
        return code

    __enter__ = start

    def __exit__(self, *_):
        self.stop()
        assert self.log.read_text() == ""
