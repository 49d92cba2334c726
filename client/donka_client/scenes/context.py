"""What the lobby and the tables are given to work with, while the player is on one server."""

from donka_client.profile.settings import Settings
from donka_client.scenes.chat import Chat
from donka_client.scenes.navigation import Navigation
from donka_client.scenes.table_form import TableForms
from donka_client.scenes.tournament.controller import TournamentController
from donka_client.text import commands
from donka_client.ui.page import Action, Block
from donka_client.ui.stack import Ui


class Context:
    def __init__(self, ui: Ui, settings: Settings, navigation: Navigation) -> None:
        self.ui, self.settings, self.navigation = ui, settings, navigation
        self.session = navigation.session
        self.chat = Chat(ui, self.session, settings)
        self.forms = TableForms(ui, navigation, settings)
        self.tournament = TournamentController(ui, navigation)

    def notices(self) -> list[Block]:
        """For the lobby and waiting rooms: how others get here, and what an admin must see to."""
        raise NotImplementedError

    def invite(self) -> list[Action]:
        """The button for the whole invitation, where there is one."""
        return [each for each in self.ui.everywhere() if each.command == commands.INVITE]
