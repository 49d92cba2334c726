"""The events of a move, read off the game that it led to."""

from donka_protocol import events
from donka_protocol.cards import Cards, Seat
from donka_server.engine.deal import Deal
from donka_server.engine.game import Game
from donka_server.engine.scoring import moon_shooter


def of_move(before: Deal, game: Game, seat: Seat, cards: Cards) -> list[events.Event]:
    after = game.deal
    assert after is not None
    if before.is_passing:
        return [events.Passed(seat)] + ([] if after.is_passing else [events.Exchanged()])
    told: list[events.Event] = [events.Played(seat, cards[0])]
    if after.hearts_broken and not before.hearts_broken:
        told.append(events.HeartsBroken())
    if len(after.tricks) > len(before.tricks):
        taker = after.tricks[-1].winner
        told.append(events.TrickTaken(taker, after.points[taker] - before.points[taker]))
    if after.is_over:
        if (shooter := moon_shooter(after)) is not None:
            told.append(events.Moon(shooter))
        told.append(events.Scored(game.scores[-1]))
    if game.winner is not None:
        told.append(events.GameOver(game.winner))
    return told
