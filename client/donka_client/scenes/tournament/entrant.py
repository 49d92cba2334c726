"""What an entrant sees in place of the lobby, while they are at none of the tables."""

from dataclasses import replace

from donka_client.scenes.tournament import results
from donka_client.scenes.tournament.controller import TournamentController
from donka_client.text import tournament
from donka_client.text.words import Words
from donka_client.ui.page import Block, Page, Text
from donka_protocol import replies
from donka_protocol.tournaments import MIN_ENTRANTS


def entrant_page(
    t: Words, news: replies.Tournament, controller: TournamentController, invitation: list[Block]
) -> Page:
    under_way = news.round > 0
    page = (
        _under_way(t, news, controller)
        if under_way
        else _gathering(t, news, controller, invitation)
    )
    return replace(
        page,
        corner=results.this_round(t, news),
        buttons=True,
        social=True,
        chapter=(news.id, news.round),
    )


def _gathering(
    t: Words, news: replies.Tournament, controller: TournamentController, invitation: list[Block]
) -> Page:
    names = {rank.player: rank.name for rank in news.standings}
    everyone = t(tournament.ENTERED, n=len(names), names=", ".join(names.values()))
    # A listener is told each line that is new, and would hear the whole list at every entry.
    one_by_one = [t(tournament.HAS_ENTERED, name=name) for name in names.values()]
    status = ""
    if len(names) < MIN_ENTRANTS:
        status = t(tournament.MORE_NEEDED, n=MIN_ENTRANTS - len(names))
    elif not controller.is_host:
        status = t(tournament.HOST_BEGINS, name=names.get(news.host or ""))
    return Page(
        title=results.title(t, news),
        blocks=[
            Text(everyone, "strong", only="seen"),
            Text(t(tournament.IDEA)),
            Text(results.describe(t, news), "faint"),
            *invitation,
            *(Text(line, only="heard") for line in one_by_one),
        ],
        options=[*([controller.begin()] if controller.is_host else []), controller.leave()],
        default=0 if controller.is_host else None,
        status=Text(status),
    )


def _under_way(t: Words, news: replies.Tournament, controller: TournamentController) -> Page:
    to_table = [controller.back_to_table(news)] if news.table else []
    said = tournament.FROM_NEXT_ROUND if news.round < news.rounds else tournament.NO_MORE_ROUNDS
    return Page(
        title=results.title(t, news),
        blocks=[
            Text(t(tournament.BOT_MEANWHILE if news.table else said), "strong"),
            *results.standings(t, news, controller.me),
        ],
        options=[*to_table, controller.leave()],
        default=0 if to_table else None,
        status=controller.trouble() or Text(""),
        clock=controller.countdown.shared_reading(news.clock),
    )
