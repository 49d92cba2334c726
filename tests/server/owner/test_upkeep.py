"""The backups that a running server takes, and what it tells of them."""

import time
from datetime import datetime
from types import SimpleNamespace

import pytest
import trio
import trio_parallel

from donka_server.owner import backups, layout, upkeep
from donka_server.process import launch
from tests.server.owner.data_folders import contents, own_backups


class InThisProcess:
    """Takes the place of the worker that writes a backup, which the mock clock cannot wait for."""

    def __init__(self, **options):
        pass

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        pass

    async def run_sync(self, work, *arguments, **options):
        return work(*arguments)


@pytest.fixture
def store(data):
    with launch.open_data(data) as store:
        yield store


@pytest.fixture
def running(store, nursery, autojump_clock, monkeypatch):
    """A store whose upkeep runs, and all that it has reported. The date follows the mock clock."""
    noon = datetime(2030, 1, 1, 12).timestamp()
    monkeypatch.setattr(time, "time", lambda: noon + autojump_clock.current_time())
    monkeypatch.setattr(trio_parallel, "open_worker_context", InThisProcess)
    monkeypatch.setattr(upkeep, "CHECK_INTERVAL", 60)
    reports = []
    nursery.start_soon((kept := upkeep.Upkeep(store, reports.append)).keep_backed_up)
    return SimpleNamespace(store=store, upkeep=kept, reports=reports)


async def test_a_backup_comes_with_a_days_first_change_after_play_and_at_a_stop(
    data, running, autojump_clock, tmp_path
):
    def backed_up():
        backups.unpack(data / "backups" / "daily-2030-01-01.zip", tmp_path / "copy")
        return contents(tmp_path / "copy")[0][1:]

    await trio.sleep(600)
    assert own_backups(data) == []
    for name in ("early", "late", "later"):
        running.store.players.add(name)
        await trio.sleep(200)
    assert backed_up() == ["early"]
    await trio.sleep(200)
    assert backed_up() == ["early", "late", "later"]
    running.store.players.add("last")
    running.upkeep.back_up_at_stop()
    assert backed_up()[-1] == "last"


async def test_only_a_weeks_backups_stay_and_those_of_damaged_data_push_none_out(
    data, running, autojump_clock
):
    async def play_for(days):
        for _ in range(days):
            running.store.players.add("more")
            await trio.sleep(24 * 60 * 60)

    await play_for(8)
    sound = [f"daily-2030-01-0{day}" for day in range(2, 9)]
    assert (own_backups(data), running.reports[-1]) == (sound, [])
    running.store.rows.db.execute("UPDATE players SET is_admin = 1 WHERE name = 'first'")
    await play_for(4)
    assert own_backups(data) == [*sound, *(f"damaged-2030-01-{day}" for day in (10, 11, 12))]
    assert [each.code for each in running.reports[-1]] == ["damaged"]


async def test_a_failing_backup_is_told_until_one_succeeds(data, running, autojump_clock):
    (data / "backups").mkdir(exist_ok=True)
    (data / layout.SCRATCH).write_text("in the way")
    running.store.players.add("more")
    await trio.sleep(120)
    assert [each.code for each in running.reports[-1]] == ["backup_failed"]
    (data / layout.SCRATCH).unlink()
    await trio.sleep(3700)
    assert running.reports[-1] == []


async def test_an_admin_hears_of_damage_at_once_and_on_connecting(serve, autojump_clock):
    server = await serve(owner_secret="secret")
    host, ana = await server.player("Host", secret="secret"), await server.player("Ana")
    server.store.rows.db.execute("UPDATE devices SET seen = 'soon' WHERE player = ?", [ana.id])
    assert (await ana.answer("devices"))["devices"] == []
    await host.sync()
    again = await server.player(None, token=host.token, secret="secret")
    assert host.of_type("problems") == again.of_type("problems") != ana.of_type("problems") == []
