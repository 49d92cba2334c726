"""Games in a chosen position, written the way a player would describe them."""

from donka_protocol.cards import DECK, Card, in_order
from donka_protocol.rules import Rules
from donka_server.engine import game as engine
from donka_server.engine.view import view_of


def cards(text):
    return tuple(map(Card, text.split()))


def suit(letter):
    return " ".join(card for card in DECK if card.suit == letter)


def hands(*known):
    """Four hands that hold these cards. The rest of the deck fills them up, in its own order."""
    held = [list(cards(text)) for text in (*known, *[""] * (4 - len(known)))]
    rest = [card for card in DECK if not any(card in hand for hand in held)]
    for hand in held:
        while len(hand) < 13:
            hand.append(rest.pop(0))
    return tuple(map(in_order, held))


def dealt(*known, **rules):
    """A deal without a pass."""
    return engine.start_deal(engine.Game(Rules(passing=False, **rules)), hands(*known))


def played(game, text):
    for card in cards(text):
        game = engine.play(game, game.to_move[0], card)
    return game


def legal(game):
    return set(view_of(game, game.to_move[0]).legal)


def shuffled(randomness):
    return engine.split_deck(randomness.sample(DECK, 52))


def random_move(view, randomness):
    if view.phase == "passing":
        return tuple(randomness.sample(view.hand, 3))
    return (randomness.choice(view.legal),)


def play_out(game, choose=lambda view: view.legal[:1] or view.hand[:3]):
    while game.to_move:
        seat = game.to_move[0]
        game = engine.move(game, seat, choose(view_of(game, seat)))
    return game


MOON = hands(suit("C"), suit("D"), suit("S"), suit("H"))
"""Without a pass, seat 0 takes every trick whatever anyone does."""
