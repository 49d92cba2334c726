"""A tournament in words and tables: its format, the standings, and how my cards went elsewhere."""

from donka_client.scenes.coach.decision import step_name
from donka_client.scenes.describe import MINUTES_A_DEAL, bots_level, unusual_options
from donka_client.scenes.table_state import is_duel
from donka_client.text import duel, play, record, tournament
from donka_client.text.direction import isolated
from donka_client.text.words import Words
from donka_client.ui.page import Block, Grid, Text
from donka_protocol.options import TournamentOptions
from donka_protocol.replies import Tournament
from donka_protocol.tournaments import Comparison, Holder, Rank, TournamentListing

_MINUTES_BETWEEN_ROUNDS = 1
_ROWS_AT_A_GLANCE, _HOLDERS_AT_A_GLANCE = 9, 4


def minutes_for(rounds: int, deals: int) -> int:
    return rounds * (deals * MINUTES_A_DEAL + _MINUTES_BETWEEN_ROUNDS)


def describe(t: Words, options: TournamentOptions) -> str:
    return t.joined(
        t(tournament.FORMAT, rounds=options.rounds, deals=options.deals)
        if options.rounds > 1
        else t(record.DEALS, n=options.deals),
        t(tournament.MINUTES, n=minutes_for(options.rounds, options.deals)),
        bots_level(t, options),
        *unusual_options(t, options.rules, options.clock),
    )


def name(t: Words, news: Tournament) -> str:
    if not news.challenger:
        return t(duel.NAMED if is_duel(news) else tournament.TOURNAMENT_NAMED, name=news.name)
    names = sorted([each.name for each in news.standings] + [each.name for each in news.invited])
    return t(duel.BETWEEN, names=t.listed(names))


def title(t: Words, news: Tournament) -> str:
    if news.phase == "over":
        return t(duel.OVER if is_duel(news) else tournament.OVER)
    return name(t, news)


def this_round(t: Words, news: TournamentListing) -> str:
    is_worth_saying = news.round and news.rounds > 1
    return t(tournament.ROUND, n=news.round, rounds=news.rounds) if is_worth_saying else ""


def standings(t: Words, news: Tournament, me: str, *, whole: bool = False) -> list[Block]:
    """Unless `whole`, a long list is cut to its top and the viewer. A duel of one round has none,
    since its points side by side say it all."""
    if is_duel(news) and news.rounds == 1 and news.comparisons:
        return []
    ranks = sorted(news.standings, key=lambda rank: rank.place is None)
    if not any(rank.deals for rank in ranks):
        return [Text(t(tournament.NO_RESULTS), "faint")]
    if not whole and len(ranks) > _ROWS_AT_A_GLANCE:
        top = _ROWS_AT_A_GLANCE - 1
        ranks = ranks[:top] + ([rank for rank in ranks[top:] if rank.player == me] or [ranks[top]])
    mine = next((row for row, rank in enumerate(ranks) if rank.player == me), None)
    columns = t(tournament.SCORE), t(tournament.DEALS_PLAYED)
    rows = [(rank.place, *_row(t, rank, news.phase == "over")) for rank in ranks]
    seen = [(f"{place}. {name}" if place else name, *rest) for place, name, *rest in rows]
    # In plain mode a number in front of a name would be taken for an option's number.
    heard = [(name, t.or_none(str(place or "")), *rest) for place, name, *rest in rows]
    played = (news.round - 1) * news.deals + news.played
    has_too_few = any(rank.place is None and 2 * rank.deals <= played for rank in ranks)
    unplaced = [t(tournament.UNPLACED)] if whole and has_too_few else []
    return [
        Grid(("", *columns), seen, strong_row=mine, only="seen"),
        Grid(("", t(tournament.PLACE_HEADING), *columns), heard, only="heard"),
        Text(" ".join([t(tournament.SCORE_MEANS), *unplaced]), "faint"),
    ]


def comparisons(
    t: Words, news: Tournament, me: str, number: int = 0, *, whole: bool = False
) -> list[Block]:
    """The viewer's hands in the round of that number, by default the one that `news` has. Unless
    `whole`, a long list of holders is summed up."""
    hands = news.comparisons
    if not hands:
        return [Text(t(tournament.NOT_IN_ROUND, n=number), "strong")] if number else []
    heading = Text(t(tournament.SAME_CARDS, n=hands[0].round), "strong")
    if not is_duel(news):
        return [heading, *(_compared(t, each, me, whole) for each in hands)]
    differences = [
        _first_difference(t, hand, each)
        for hand in hands
        for each in sorted(hand.holders, key=lambda holder: holder.name)
        if each.player not in (None, me)
    ]
    return [*([heading] if news.rounds > 1 else []), _side_by_side(t, news, me), *differences]


def outcome(t: Words, news: Tournament, me: str) -> list[Block]:
    winners = [rank for rank in news.standings if rank.place == 1]
    if news.phase != "over" or not winners:
        return []
    is_mine = [rank.player for rank in winners] == [me]
    others = tournament.SHARE_WIN if winners[1:] else tournament.WINS
    said = t(
        tournament.YOU_WIN if is_mine else others, names=t.listed(rank.name for rank in winners)
    )
    place = "" if is_mine or len(news.standings) == 2 else own_place(t, news, me)
    headline = Text(said, "strong", names_winner=True, is_headline=True)
    return [headline, Text(place)] if place else [headline]


def own_place(t: Words, news: Tournament, me: str) -> str:
    places = {rank.player: rank.place for rank in news.standings if rank.deals}
    return t(tournament.YOUR_PLACE, n=places[me], of=len(places)) if places.get(me) else ""


def marked_name(t: Words, rank: Rank) -> str:
    """The name, and whether its owner has left or is not connected."""
    mark = tournament.LEFT if rank.left else None if rank.connected else play.AWAY
    return isolated(rank.name) + (f" ({t(mark)})" if mark else "")


def _signed(t: Words, number: float) -> str:
    """Scores have two decimals, because with one, different places often look the same."""
    text = f"{number:+.2f}" if round(number, 2) else "0.00"
    return text.replace(".", ",") if t.language == "bg" else text


def _row(t: Words, rank: Rank, is_over: bool) -> tuple[str, str, str]:
    name = marked_name(t, rank) if rank.left or not is_over else isolated(rank.name)
    score = _signed(t, rank.score) if rank.deals else t.or_none("")
    return name, score, str(rank.deals)


def _compared(t: Words, hand: Comparison, me: str, whole: bool) -> Text:
    if whole or len(hand.holders) <= _HOLDERS_AT_A_GLANCE:
        holders = ", ".join(f"{holder_name(t, each, me)} {each.points}" for each in hand.holders)
    else:
        own, (best, *_, worst) = round(hand.mean + hand.result), hand.holders
        holders = t(tournament.SPREAD, own=own, least=best.points, most=worst.points)
    said = t(tournament.COMPARED, n=hand.deal, holders=holders, result=_signed(t, hand.result))
    return Text(said, "good" if hand.result < 0 else "plain", bullet=True)


def _side_by_side(t: Words, news: Tournament, me: str) -> Grid:
    """A column for each person. A deal that a bot played for them leaves a gap, and no total."""
    people = sorted(news.standings, key=lambda rank: rank.player != me)
    deals = {
        hand.deal: {each.player: each.points for each in hand.holders} for hand in news.comparisons
    }
    rows = [(t(play.DEAL, n=deal), points) for deal, points in deals.items()]
    whole = [rank.player for rank in people if all(rank.player in each for each in deals.values())]
    rows.append((t(play.TOTAL_ROW), {p: sum(each[p] for each in deals.values()) for p in whole}))
    return Grid(
        ("", *(t(play.YOU) if rank.player == me else rank.name for rank in people)),
        [
            (label, *(t.or_none(str(row.get(rank.player, ""))) for rank in people))
            for label, row in rows
        ],
        summed=True,
    )


def _first_difference(t: Words, hand: Comparison, other: Holder) -> Text:
    if (parted := other.parted) is None:
        return Text(t(duel.ALIKE, n=hand.deal, name=other.name), bullet=True)
    step = step_name(t, parted.trick).lower()
    said = t(duel.PARTED, n=hand.deal, step=step, name=other.name, **vars(parted))
    return Text(said, bullet=True)


def holder_name(t: Words, holder: Holder, me: str) -> str:
    if holder.player is None:
        return f"{t.name(holder.name, is_bot=True)} ({t(play.BOT)})"
    return t(play.YOU) if holder.player == me else isolated(holder.name)
