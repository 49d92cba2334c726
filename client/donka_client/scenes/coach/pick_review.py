"""Where several people played the same deals: the way to the review of anyone's play of one."""

from collections.abc import Mapping

from donka_client.scenes.coach.review import open_review
from donka_client.scenes.navigation import Navigation
from donka_client.text import commands, daily, errors, play
from donka_client.text.trouble import Trouble
from donka_client.ui.dialogs import pick
from donka_client.ui.page import Action
from donka_client.ui.stack import Ui


def compare_action(ui: Ui, navigation: Navigation, tries: Mapping[int, dict[str, str]]) -> Action:
    """Asks which deal, unless a number is typed, and then whose play. For each deal, `tries` has
    the id and the label of every game in which it was played."""
    t = ui.t

    async def compare(typed: str = "") -> None:
        if typed and typed not in map(str, tries):
            raise Trouble(errors.NUMBER_UP_TO, most=len(tries))
        deals = {n: t(play.DEAL, n=n).capitalize() for n in tries}
        deal = int(typed) if typed else await pick(ui, t(daily.WHICH_DEAL), deals)
        if deal and (game := await pick(ui, t(daily.WHOSE_PLAY), tries[deal])):
            open_review(ui, navigation, game, deal)

    label = t(daily.COMPARE)
    return ui.action(commands.REVIEW, compare, label, with_text=True, listed=bool(tries))
