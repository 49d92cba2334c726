"""A coach with set opinions and no worker processes, for tests on the mock clock."""

import trio

from donka_protocol.coaching import Cost, Difference, Reason, Verdict
from donka_server.thinking import coach, jobs
from donka_server.thinking.workers import Workers


def use_quick_coach(monkeypatch):
    """It takes a second a move, and holds the first legal card in tricks 2 to 6 a mistake."""

    def verdict(view, chosen, bots):
        trick = len(view.tricks) + 1 if view.trick else 0
        lost = float(trick) if 2 <= trick <= 6 and chosen == view.legal[:1] else 0.0
        return Verdict(
            trick=trick,
            chosen=chosen,
            best=view.legal[-1:] if lost else chosen,
            lost=lost,
            error=0.0,
            measure="points",
            points=lost,
            mistake=bool(lost),
            kind=("following" if trick < 6 else "leading") if lost else None,
            reason=Reason("keeps_exit", chosen[0]) if lost else None,
            rather_than=chosen if lost else (),
            differences=(Difference("queen", 0.12, 0.46),) if lost else (),
            costs=tuple(
                Cost(card, lost * (card in chosen), 0.0, bool(lost) and card in chosen)
                for card in view.legal
            ),
        )

    async def run(self, urgency, work, *arguments):
        await trio.sleep(1)
        return (verdict if work is jobs.verdict else work)(*arguments)

    monkeypatch.setattr(coach, "WORKERS", 1)
    monkeypatch.setattr(Workers, "run", run)
    monkeypatch.setattr(Workers, "warm_up", lambda self: None)
