"""The installed `donka-web`, on loopback."""

from tests.support.servers import Service


class SiteProcess(Service):
    def __init__(self, server, log):
        self.server, self.log = server, log

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    def start(self):
        flags = [self.server.address, f"--listen=127.0.0.1:{self.port}"]
        return self.launch("donka-web", flags, r"http://127\.0\.0\.1:(\d+)/")

    def __exit__(self, *_):
        self.stop()
        assert self.log.read_text() == ""
