"""An evening that passes every screen, and keeps the frame that a browser is sent for each."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import trio

from donka_client.text import browser, commands, errors, people, play
from donka_client.web import limits
from donka_client.web.words import BrowserWords
from donka_protocol.learning import LESSONS
from tests.support.peer import in_phase
from tests.support.servers import local_server
from tests.web.site import LocalSite

NAMES = {
    "en": ("Maria", "Aleksandra Konstantinova", "Bo", "Vesi", "שרה"),
    "bg": ("Мария", "Александра Константинова", "Боян", "Веси", "שרה"),
}
PASSWORD = "kupa"


class Tour:
    """`screens` holds what main.js would have in its `state` on each screen."""

    def __init__(self, site, language):
        self.site, self.server, self.language = site, site.server, language
        self.name, *self.other_names = NAMES[language]
        self.screens, self.t = {}, BrowserWords(language)

    def keep(self, screen, guest=None, **state):
        assert screen not in self.screens
        self.screens[screen] = {"frame": dict((guest or self.guest).frame), **state}

    def keep_with_felt(self, screen, **changes):
        """For what would take a rare deal to come about."""
        base = self.frame["base"] | {"felt": self.felt | changes}
        self.keep(screen, frame=self.frame | {"base": base})

    @property
    def frame(self):
        return self.guest.frame

    @property
    def felt(self):
        return self.guest.page["felt"]

    async def do(self, act, until=None):
        """Acts, and waits for `until` or else for another page."""
        number = self.frame["number"]
        await act
        await self.guest.until(until or (lambda: self.frame["number"] != number))

    async def type(self, line, until=None):
        await self.do(self.guest.send("line", text=line), until)

    async def tap(self, word, until=None):
        await self.do(self.guest.tap(word), until)

    async def tap_row(self, index, until=None):
        rows = [each for each in self.guest.page["options"] if each["role"] != "back"]
        await self.do(self.guest.send("tap", handle=rows[index]["handle"]), until)

    async def close(self):
        while self.frame["mayClose"]:
            await self.do(self.guest.send("tap", handle=self.frame["close"]))

    async def look_at(self, *lines):
        for line in lines:
            await self.type(line)
            self.keep(line)
            await self.close()

    def offers(self, *words):
        return lambda: any(map(self.guest.option, words))

    def is_due(self):
        return self.frame["call"]

    async def move(self):
        hand = self.felt["hand"]
        cards = [card for card in hand["cards"] if card not in hand["dimmed"]]
        cards = cards[:3] if self.felt["passing"] else cards[-1:]
        await self.type(
            " ".join(cards), lambda: not self.felt or cards[0] not in self.felt["hand"]["cards"]
        )

    async def play_until(self, has_arrived):
        while True:
            await self.guest.until(lambda: has_arrived() or self.is_due() or self.offers("next")())
            if has_arrived():
                return
            await (self.move() if self.is_due() else self.tap("next"))

    async def knock(self):
        settings = {"speed": "instant"}
        guest = await self.site.knock(language=self.language, settings=settings)
        await guest.until(lambda: guest.page["prompt"])
        return guest

    async def arrive(self):
        guest = self.guest = await self.knock()
        self.keep("connecting", frame=None)
        self.keep("goodbye", frame=None, ending=self.t(browser.GOODBYE))
        self.keep("name")
        await guest.answer(self.name)
        await guest.until(lambda: guest.page["prompt"])
        self.keep("password")
        await self.do(guest.answer(PASSWORD), self.offers("solo"))
        self.keep("empty lobby")
        self.others = [await self.server.player(n, password=PASSWORD) for n in self.other_names]

    async def learn(self):
        await self.tap("learn")
        self.keep("lesson")
        await self.tap("ok", self.is_due)
        self.keep("lesson at the table")
        await self.type("8c", self.offers("retry"))
        self.keep("a lesson failed")
        await self.tap("retry", self.is_due)
        await self.type("ac", lambda: self.is_due() and "AC" not in self.felt["hand"]["cards"])
        await self.type("ad", self.offers("next"))
        self.keep("a lesson solved")
        await self.type("learn")
        self.keep("lessons")
        await self.tap("ok")
        self.keep("before a first game")
        await self.close()
        for number, name in list(enumerate(LESSONS, 1))[1:]:
            await self.type(f"learn {number}")
            self.keep(f"lesson on {name}")
            await self.close()
        await self.type("leave", self.offers("solo"))

    async def play_with_friends(self):
        friend = self.others[0]
        await self.tap("new", self.offers("ok"))
        self.keep("form")
        await self.tap("more")
        self.keep("more of the form")
        for line in ("target 30", "clock 600", "hints yes", "bots 2", "safe yes"):
            await self.guest.send("line", text=line)
        await self.type("ok", self.offers("start"))
        table = self.guest.page["corner"].split()[-1]
        await friend.do("join", table=table)
        await friend.do("chat", text="Добър вечер! Good evening, everyone, and good luck.")
        await self.guest.until(lambda: self.frame["feed"][-1:] and self.offers("seat")())
        self.keep("waiting room")
        await self.look_at("invite", "seats")

        await self.tap("start", self.is_due)
        self.keep("pass")
        await self.type("hint", lambda: self.felt["advice"])
        self.keep("pass with a hint")
        send_pass = self.guest.send("tap", handle=self.felt["send_pass"])
        await self.do(send_pass, lambda: len(self.felt["hand"]["cards"]) == 10)
        self.keep("waiting for a pass")
        async with trio.open_nursery() as nursery:
            nursery.start_soon(friend.play_until, in_phase("over"))
            await self.play_until(self.is_third_to_play)
            await self.at_the_table()
            await self.play_until(self.offers("next", "rematch"))
            self.keep("score sheet")
            await self.play_until(self.offers("rematch"))
        self.keep("end of a game")

        await self.type("change")
        await self.guest.send("line", text="target 1")
        await self.type("ok", self.offers("rematch"))
        await self.tap("rematch", lambda: not self.offers("rematch")())
        await friend.do("ready")
        async with trio.open_nursery() as nursery:
            nursery.start_soon(friend.play_until, in_phase("over"))
            await self.play_until(self.offers("rematch"))
        self.keep("end of a rematch")

    def is_third_to_play(self):
        places = self.felt["places"] if self.is_due() and self.felt["last_trick"] else []
        has_choice = (
            places and len(self.felt["hand"]["cards"]) > len(self.felt["hand"]["dimmed"]) + 1
        )
        return has_choice and sum(bool(each["card"]) for each in places) >= 2

    async def at_the_table(self):
        t, longest = self.t, self.other_names[0]
        self.keep("my turn")
        crowded = {"name": longest, "total": 104, "points": 25, "note": t(play.LED)}
        own, *others = self.felt["places"]
        places = [own | crowded | {"name": own["name"]}, *(each | crowded for each in others)]
        self.keep_with_felt("late in a game", places=places)
        self.keep_with_felt("moon", moon=[t(play.SHOT_MOON, name=longest), t(play.MOON_ADDS)])
        self.keep("reconnecting", outage=t(errors.RECONNECTING))
        self.keep("chat", panel="chat")
        self.keep("command line", panel="line")
        self.keep("a message", bubble=next(n for n in self.frame["feed"] if n["kind"] == "chat"))
        await self.type("hint", lambda: self.felt["advice"])
        self.keep("hint")
        undo = {"undo": {"label": t(commands.UNDO.label), "handle": 0}}
        self.keep("undo", frame=self.frame | {"tools": self.frame["tools"] | undo})
        late = self.screens["late in a game"]["frame"]
        self.keep("undo, late in a game", frame=late | {"tools": late["tools"] | undo})
        tools = {name: late["tools"][name] for name in late["tools"] if name != "hint"}
        self.keep("undo alone", frame=late | {"tools": tools | undo})
        self.keep(
            "a banner and a clock", frame=self.frame | {"warning": t(people.CLAIMED, name=longest)}
        )
        await self.type("why", lambda: not self.guest.page["offers"])
        self.keep("why")
        await self.look_at("menu", "scores", "gone", "table", "leave", "final", "help", "settings")
        for group in ("game", "people", "me", "more"):
            await self.type("menu")
            await self.tap(group)
            self.keep(f"menu: {group}")
            await self.close()

    async def look_back(self):
        await self.tap("costliest", self.offers("why"))
        self.keep("costliest moment")
        await self.tap("why")
        self.keep("step of a review")
        await self.tap("whatif")
        self.keep("what if")
        await self.close()
        await self.type("review 1", self.offers("retry"))
        self.keep("review")
        await self.close()
        await self.type("puzzle", lambda: self.felt)
        self.keep("puzzle")
        hand = self.felt["hand"]
        cards = [card for card in hand["cards"] if card not in hand["dimmed"]]
        await self.type(" ".join(cards[: 3 if self.felt["passing"] else 1]), self.offers("why"))
        self.keep("answer to a puzzle")
        await self.close()
        await self.type("history")
        self.keep("history")
        await self.tap_row(0)
        self.keep("past game")
        files = [{"download": f"donka-1.{kind}", "href": "#"} for kind in ("json", "pbn")]
        self.keep("export", downloads=files)
        await self.close()
        await self.look_at("record", "leaderboard")
        await self.type("leave", self.offers("solo"))
        await self.others[0].do("leave")

    async def play_the_day(self):
        friend = self.others[0]
        await friend.do("daily")
        await friend.play_until(in_phase("over"))
        await friend.do("leave")
        await self.tap("daily", self.is_due)
        await self.play_until(lambda: self.guest.option("leave") and self.guest.option("review"))
        self.keep("results of the day")
        await self.type("leave", self.offers("solo"))
        await self.look_at("results")

    async def fight_a_duel(self):
        rival = self.others[0]
        await rival.until(lambda: self.name in rival.lobby["people"])
        me = next(each["player"] for each in rival.lobby["present"] if each["name"] == self.name)
        await rival.do("host_tournament", rounds=1, deals=1, invite=[me])
        await self.guest.until(self.offers("accept"))
        self.keep("a challenge")
        await self.tap("decline", lambda: not self.offers("accept")())
        await self.type(f"duel {self.other_names[0]}", self.offers("ok"))
        self.keep("duel form")
        await self.guest.send("line", text="deals 1")
        await self.type("ok", self.offers("leave"))
        self.keep("waiting for an answer")
        await rival.until(
            lambda: self.name in [each["name"] for each in rival.lobby["tournaments"]]
        )
        await rival.do("enter", tournament=rival.lobby["tournaments"][0]["id"])
        await rival.play_until(in_phase("over"))
        await self.play_until(lambda: self.offers("review")() and self.offers("leave")())
        self.keep("end of a duel")
        await self.type("leave", self.offers("solo"))
        await rival.do("leave")

    async def play_a_tournament(self):
        await self.tap("tournament")
        self.keep("tournament form")
        for line in ("rounds 2", "deals 1", "bots 2", "clock 600"):
            await self.guest.send("line", text=line)
        await self.type("ok", self.offers("leave"))
        first = self.others[0]
        await first.until(lambda: first.lobby["tournaments"])
        tournament = first.lobby["tournaments"][0]["id"]
        for peer in self.others:
            await peer.do("enter", tournament=tournament)
        await self.guest.until(self.offers("start"))
        self.keep("tournament's waiting room")
        await self.tap("start", self.is_due)
        for screen, is_last in (("between rounds", False), ("end of a tournament", True)):
            async with trio.open_nursery() as nursery:
                for peer in self.others:
                    await peer.until(lambda peer=peer: peer.view and peer.view["phase"] != "over")
                    nursery.start_soon(peer.play_until, in_phase("over"))
                await self.play_until(self.offers("standings"))
            await self.guest.until(self.offers("leave" if is_last else "next"))
            self.keep(screen)
            if not is_last:
                for peer in self.others:
                    await peer.do("ready")
                await self.tap("next", self.is_due)
        await self.look_at("standings")
        await self.type("leave", self.offers("solo"))
        for peer in self.others:
            await peer.do("leave")

    async def meet_people(self):
        waiting, playing, hosting, _ = self.others
        await waiting.do("create")
        await playing.do("create", level=2)
        await playing.do("start")
        await hosting.do("host_tournament", rounds=3, deals=3)
        await self.guest.until(self.offers("enter"))
        self.keep("busy lobby")
        await self.look_at("who", "devices", "rename")
        await self.type(playing.view["table"], self.offers("sit"))
        self.keep("watch or sit")
        await self.close()
        await self.type(f"watch {playing.view['table']}", lambda: self.felt)
        self.keep("watching")
        await self.type("leave", self.offers("solo"))

        await self.type(f"join {waiting.view['table']}", self.offers("leave"))
        self.keep("waiting for the host")
        await waiting.do("start")
        await self.guest.until(self.is_due)
        await self.move()
        await waiting.close()
        await self.guest.until(lambda: self.guest.page["offers"])
        self.keep("someone is away")

        self.server.server.services.administration.set_admin(self.name, True)
        phone = await self.knock()
        await phone.answer(self.name)
        await phone.until(lambda: phone.page["prompt"])
        await phone.answer(PASSWORD)
        await phone.until(lambda: phone.option("no"))
        self.keep("is that you", phone)
        await phone.tap("ok")
        await self.guest.until(lambda: self.frame["warning"])
        await phone.until(lambda: any(each.get("is_headline") for each in phone.page["blocks"]))
        self.keep("code", phone)
        self.keep("a device asks")
        await self.look_at("allow")
        self.server.store.rows.note_damage()
        await self.type("admin", lambda: self.frame["cover"] and self.guest.page["blocks"])
        self.keep("players")
        await self.tap_row(-1, self.offers("close"))
        self.keep("a table, to an admin")
        await self.tap("back")
        await self.type(self.other_names[0], self.offers("ban"))
        self.keep("a player")
        await self.tap("ban", lambda: self.frame["cover"] and self.guest.page["buttons"])
        self.keep("are you sure")
        await self.close()
        await self.type("devices")
        await self.tap_row(0)
        await self.tap("signout", self.offers("no"))
        self.keep("signed out")


async def _go_round(language):
    # The tour taps faster than any guest may.
    with TemporaryDirectory() as folder, patch.multiple(limits, MESSAGE_BURST=1e6, BYTE_BURST=1e9):
        async with local_server(Path(folder), password=PASSWORD) as server:
            tour = Tour(await LocalSite(server.nursery, server).start(), language)
            await tour.arrive()
            await tour.learn()
            await tour.play_with_friends()
            await tour.look_back()
            await tour.play_the_day()
            await tour.fight_a_duel()
            await tour.play_a_tournament()
            await tour.meet_people()
    return tour.screens


def every_screen(language):
    """Trio gets a thread of its own, since Playwright may have a loop running in this one."""
    with ThreadPoolExecutor() as thread:
        return thread.submit(trio.run, _go_round, language).result()
