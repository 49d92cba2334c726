"""Nobody is told of a change until it is on the disk."""

import errno
import os
import random
import sys
import threading
from contextlib import closing

import pytest
import trio

from donka_process.command import CommandError
from donka_server.storage import files
from donka_server.storage.store import Store
from tests.benchmarks.crashes import play_until_cut_off
from tests.support.peer import in_phase
from tests.support.servers import LocalServer
from tests.support.witness import assert_views_are_in_log, progress


async def test_a_power_cut_takes_back_no_move_that_anyone_saw(serve, autojump_clock):
    randomness, server = random.Random(1), await serve()
    peers = await server.table(2, bots="easy")
    everyone = []
    for _ in range(25):
        server.disk.seconds = 0.05
        async with trio.open_nursery() as players:
            for peer in peers:
                players.start_soon(play_until_cut_off, peer)
            await trio.sleep(randomness.uniform(0.05, 0.6))
            await server.disk.cut_power(server.stop)
        await server.start()
        everyone += peers
        peers = [await server.again(peer) for peer in peers]
        assert progress(peers[0].view) >= max(progress(each.view) for each in everyone[-2:])
    assert peers[0].view["deal"] > 1
    assert_views_are_in_log(everyone, server.store)


async def test_a_move_that_the_cut_discards_was_never_told(serve, autojump_clock):
    server = await serve()
    ana, _ = await server.table(2)
    server.disk.seconds, told = 1, len(ana.frames)
    await ana.send(**ana.next_request())
    await trio.sleep(0.9)
    await server.disk.cut_power(server.stop)
    await server.start()
    assert len(ana.frames) == told and (await server.again(ana)).is_due


async def test_one_sync_covers_the_moves_of_many_tables(serve, autojump_clock):
    server = await serve()
    peers = [await server.player(f"Player {number}") for number in range(20)]
    server.disk.seconds, syncs, began = 1, server.disk.syncs, trio.current_time()
    async with trio.open_nursery() as nursery:
        for peer in peers:
            nursery.start_soon(peer.do, "create")
    assert server.disk.syncs - syncs <= 2 and 1 <= trio.current_time() - began < 2.1


async def test_after_a_failed_sync_nobody_is_told_and_the_server_ends(tmp_path, autojump_clock):
    with pytest.RaisesGroup(
        pytest.RaisesExc(CommandError, match="Input/output error"), flatten_subgroups=True
    ):
        async with trio.open_nursery() as nursery:
            server = await LocalServer(nursery, tmp_path).start()
            (ana,) = await server.table()
            await ana.play_until(lambda view: in_phase("playing")(view) and ana.is_due)
            server.disk.error, told = OSError(errno.EIO, "Input/output error"), len(ana.frames)
            await ana.send(**ana.next_request())
            await trio.sleep(60)
            nursery.cancel_scope.cancel()
    assert len(ana.frames) == told


async def test_the_real_sync_is_of_sqlites_log_and_off_the_loop(tmp_path, monkeypatch):
    synced = []

    def sync(descriptor):
        synced.append((os.fstat(descriptor).st_ino, threading.current_thread()))

    monkeypatch.setattr(files, "sync", sync)
    with closing(Store(tmp_path)) as store:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(store.disk.keep_synced)
            await store.disk.wait_for_sync()
            assert not synced
            store.disk.db.execute("UPDATE server SET runs = runs + 1")
            await store.disk.wait_for_sync()
            nursery.cancel_scope.cancel()
        ((file, thread),) = synced
        assert file == (tmp_path / "donka.db-wal").stat().st_ino
        assert thread is not threading.current_thread()


def test_on_macos_a_sync_goes_through_the_drives_cache(monkeypatch):
    fcntl, calls = pytest.importorskip("fcntl"), []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda *arguments: calls.append(arguments))
    files.sync(7)
    assert calls == [(7, 51)]
