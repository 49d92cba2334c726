"""The machine stays awake while people are playing."""

import queue
from contextlib import contextmanager

import trio

from donka_server.process import awake


async def test_the_machine_may_sleep_only_when_play_has_ceased(
    serve, autojump_clock, nursery, monkeypatch
):
    said = queue.Queue()

    @contextmanager
    def running(**_):
        said.put("awake")
        yield
        said.put("may sleep")

    monkeypatch.setattr("wakepy.keep.running", running)
    server = await serve()
    nursery.start_soon(awake.stay_awake_during_play, server.store.disk)
    await trio.sleep(3600)
    assert said.empty()
    (ana,) = await server.table()
    for _ in range(3):
        await trio.sleep(awake.QUIET_AFTER - 60)
        await ana.move()
    assert said.get(timeout=60) == "awake" and said.empty()
    await trio.sleep(awake.QUIET_AFTER + 120)
    assert said.get(timeout=60) == "may sleep"
