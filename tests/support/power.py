"""A disk for a server in a test. It needs no thread, and its power can be cut."""

import os

import trio


class SimulatedDisk:
    """Takes over a store's syncs, each of which lasts `seconds` by Trio's clock."""

    def __init__(self, store, seconds=0.0):
        self.seconds, self.syncs, self.error = seconds, 0, None
        self._store, self._synced_bytes = store, 0
        store.disk.sync = self._sync
        # SQLite's log then only grows, so its length says what has been synced.
        store.disk.db.execute("PRAGMA wal_autocheckpoint = 0")
        store.disk.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _sync(self, descriptor):
        size = os.fstat(descriptor).st_size
        await trio.sleep(self.seconds)
        if self.error:
            raise self.error
        self._synced_bytes, self.syncs = size, self.syncs + 1

    async def cut_power(self, stop):
        """Calls `stop`, which must end the server at once, and discards what was not synced."""
        data, log = self._store.path, self._store.disk.write_ahead_log
        left = {data: data.read_bytes(), log: log.read_bytes()[: self._synced_bytes]}
        await stop()
        for path, content in left.items():
            path.write_bytes(content)
