"""What an entrant sees in place of the lobby, while they are at none of the tables."""

from donka_client.scenes.table_state import is_duel
from donka_client.scenes.tournament import results
from donka_client.scenes.tournament.controller import TournamentController
from donka_client.text import duel, play, tournament
from donka_client.text.words import Words
from donka_client.ui.page import Action, Block, Page, Text
from donka_protocol.replies import Tournament


def gathering(
    t: Words,
    news: Tournament,
    controller: TournamentController,
    invitation: list[Block],
    invite: list[Action],
) -> Page:
    """The waiting room, before the first round."""
    names = {rank.player: results.marked_name(t, rank) for rank in news.standings}
    everyone = t(tournament.ENTERED, n=len(names), names=", ".join(names.values()))
    # Plain mode prints each line that is new, so it would repeat the whole list at every entry.
    one_by_one = [t(tournament.HAS_ENTERED, name=name) for name in names.values()]
    may_begin = controller.is_host and len(names) > 1
    status = t(play.HOST_STARTS, name=names.get(news.host or "", ""))
    if news.invited:
        status = t(duel.AWAITED, names=t.listed(each.name for each in news.invited))
    elif len(names) < 2:
        status = t(tournament.ONE_MORE_NEEDED)
    elif may_begin:
        status = t(tournament.ENOUGH)
    options = [
        *([controller.begin(t(tournament.BEGIN_NOW) if news.invited else "")] if may_begin else []),
        *([] if news.challenger else invite),
        controller.strike(),
        controller.leave(),
    ]
    entered = [
        Text(everyone, "strong", only="seen"),
        *(Text(line, only="heard") for line in one_by_one),
    ]
    return Page(
        title=results.title(t, news),
        blocks=[
            *([] if news.challenger and len(names) < 2 else entered),
            *(Text(t(duel.DECLINED, name=each.name)) for each in news.declined),
            Text(t(duel.IDEA if news.challenger else tournament.IDEA)),
            Text(results.describe(t, news), "faint"),
            *([] if news.challenger else invitation),
        ],
        options=[option for option in options if option.listed],
        default=0 if may_begin and not news.invited else None,
        status=Text(status),
        buttons=True,
        social=True,
        chapter=news.id,
    )


def sitting_out(t: Words, news: Tournament, controller: TournamentController) -> Page:
    """The page of a latecomer, or of someone who has stepped away from their table."""
    to_table = [controller.back_to_table(news)] if news.table else []
    said = tournament.FROM_NEXT_ROUND if news.round < news.rounds else tournament.NO_MORE_ROUNDS
    return Page(
        title=results.title(t, news),
        corner=results.this_round(t, news),
        blocks=[
            Text(t(tournament.BOT_MEANWHILE if news.table else said), "strong"),
            *results.standings(t, news, controller.me),
            *(results.comparisons(t, news, controller.me) if is_duel(news) else []),
        ],
        options=[*to_table, controller.leave()],
        default=0 if to_table else None,
        offers=controller.offers(),
        status=controller.trouble() or Text(""),
        clock=controller.countdown.shared_reading(news.clock),
        buttons=True,
        social=True,
        chapter=(news.id, news.round),
    )
