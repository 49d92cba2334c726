"""The whole standings of a tournament, with the viewer's hands one round at a time."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from donka_client.net.followed import Followed
from donka_client.scenes.coach.pick_review import compare_action
from donka_client.scenes.navigation import Navigation
from donka_client.scenes.tournament import results
from donka_client.text import commands, daily, tournament
from donka_client.ui.dialogs import open_page
from donka_client.ui.page import Action, Page
from donka_client.ui.stack import Ui
from donka_protocol import replies, requests
from donka_protocol.tournaments import Comparison


def compare_hands(ui: Ui, navigation: Navigation, hands: Sequence[Comparison]) -> Action:
    """It is listed only in a duel, where each may review the others' play."""
    me, tries = navigation.session.me.id, defaultdict[int, dict[str, str]](dict)
    for hand in hands:
        for each in hand.holders:
            if each.game:
                name = results.holder_name(ui.t, each, me)
                tries[hand.deal][each.game] = ui.t(daily.PLAY_OF, name=name, n=each.points)
    return compare_action(ui, navigation, tries)


def open_standings(
    ui: Ui, navigation: Navigation, news: replies.Tournament, turned_to: int = 0, latest: int = 0
) -> None:
    """Shows the hands of the round that was `turned_to`, or else of the `latest` in which the
    viewer is known to have results."""
    t, session = ui.t, navigation.session
    answer = Followed(requests.Standings(news.id, turned_to or None), news)

    async def turn(number: int) -> None:
        other = await session.ask(requests.Standings(news.id, number), replies.Tournament)
        open_standings(ui, navigation, other, number, latest)

    def page(*back: Action) -> Page:
        nonlocal latest
        now, me, options = answer.now, session.me.id, [*back]
        latest = max([latest, *(hand.round for hand in now.comparisons)])
        shown = turned_to or latest
        for command, to in ((commands.PREVIOUS, shown - 1), (commands.NEXT, shown + 1)):
            if 1 <= to <= latest:
                label = t(tournament.HANDS_OF_ROUND, n=to)
                options.append(ui.action(command, partial(turn, to), label, role="plain"))
        if (compare := compare_hands(ui, navigation, now.comparisons)).listed:
            options.append(compare)
        title = t.joined(t(commands.STANDINGS.label), results.name(t, now))
        blocks = [
            *results.outcome(t, now, me),
            *results.standings(t, now, me, whole=True),
            *results.comparisons(t, now, me, shown, whole=True),
        ]
        return Page(
            title=title, blocks=blocks, options=options, buttons=True, from_end=turned_to > 0
        )

    if ui.applies("heard") and news.entered and not page().options:
        ui.display.recite(page().as_it_is("heard"))  # a listener who is playing need not close it
    else:
        open_page(ui, page, answer)
