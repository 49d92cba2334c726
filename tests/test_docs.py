"""The manual keeps up with the product."""

import dataclasses
import re
import sys
from pathlib import Path
from typing import get_args

import pytest
import trio

from donka_protocol import coaching, events, people, records, replies, requests, rules, views
from donka_protocol.errors import Code
from donka_server.process.flags import Flags
from tests.support.servers import ServerProcess

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def field_names(shape):
    return [field.name for field in dataclasses.fields(shape) if field.name != "ref"]


async def test_the_example_player_plays_whole_games_as_one_player(tmp_path, nursery):
    (example,) = re.findall(r"```python\n(.*?)```", page("protocol.md"), re.DOTALL)
    with ServerProcess(tmp_path / "data", nursery=nursery) as server:

        async def run(*table):
            command = [sys.executable, "-c", example, "127.0.0.1", str(server.port), *table]
            output = await trio.run_process(command, cwd=tmp_path, capture_stdout=True)
            return [int(total) for total in re.findall(rb"\d+", output.stdout)]

        totals = await run()
        assert len(totals) == 4 and max(totals) >= 100

        (ana,) = await server.table(start=False, rules={"target": 1})
        async with trio.open_nursery() as second_game:
            second_game.start_soon(run, ana.view["table"])
            await ana.until(lambda: ana.view["players"][1])
            await ana.do("start")
            await ana.play_until(lambda view: view["phase"] == "over")
        rows = (await ana.answer("leaderboard"))["rows"]
    assert [(row["name"], row["games"]) for row in rows if "Example" in row["name"]] == [
        ("Example", 2)
    ]


def test_every_message_is_documented_with_exactly_its_fields():
    text = page("protocol.md")
    written = {
        (tag, frozenset(re.findall(r"\w+", fields)) - {"ref"})
        for tag, fields in re.findall(r"`(\w+)(?: \{(.*?)\})?`", text)
    }
    families = (requests.Request, replies.Reply, events.Event)
    messages = [message for family in families for message in family.__subclasses__()]
    for message in [*messages, *get_args(people.News)]:
        assert (message.tag, frozenset(field_names(message))) in written

    parts = {frozenset(re.findall(r"\w+", fields)) for fields in re.findall(r"`\{(.*?)\}`", text)}
    shapes = [views.Listing, views.Player, coaching.Cost, coaching.Verdict, records.PastGame]
    for shape in [*shapes, records.Standing, people.Device, people.KnownPlayer]:
        assert frozenset(field_names(shape)) in parts, shape


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("protocol.md", [*Code, *field_names(views.View)]),
        ("rules.md", field_names(rules.Rules)),
        ("server.md", ["--" + flag.replace("_", "-") for flag in field_names(Flags)]),
    ],
)
def test_every_public_name_is_documented(name, words):
    assert [word for word in words if not re.search(f"`{word}[` ]", page(name))] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")
    ):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
