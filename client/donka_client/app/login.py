"""Who is playing on this client: the name to ask a server for, and the token that proves it."""

from collections.abc import Callable

from donka_client.app.trust import Trust
from donka_client.profile.keyring import NAMELESS, KnownServer
from donka_client.profile.settings import Settings
from donka_protocol.text import name_key, tidy_name


class Login:
    """One person on one server.

    A server may know them by another name than their usual one, which may have been taken there
    or changed since. The keyring then keeps the usual name as an alias, so that it still leads to
    the same token.
    """

    def __init__(self, settings: Settings, trust: Trust, name: str, is_provisional: bool) -> None:
        """A name `is_provisional` if the player has not chosen one yet. The token then passes to
        the first name that they choose."""
        self.name = name
        self.token: str | None = None
        self.may_take_over = False
        """Whether the player has chosen to play here although another window has the name."""
        self.is_claiming = self.is_signed_out = False
        self._settings, self.trust, self.keyring = settings, trust, trust.keyring
        self._usual_name: str | None = name
        self._is_provisional, self._follows_alias = is_provisional, True
        self._is_usual = name == settings.now.name
        self._server_id = ""
        self._is_known_by_token = False
        self._unlock: Callable[[], None] | None = None

    def switched_to(self, name: str) -> "Login":
        """Another person, who picks their name on this server and so needs no alias followed."""
        other = Login(self._settings, self.trust, name, is_provisional=False)
        other._follows_alias, other._is_usual = False, True
        return other

    @property
    def name_to_send(self) -> str | None:
        """None with a token, since a name would undo a change made on another device."""
        return None if self._is_known_by_token else self.name

    def other_names(self) -> list[str]:
        """Who else has played on this server from this device."""
        logins = self.keyring.server(self._server_id).logins
        names = (tidy_name(each.name) for each in logins if each.token != self.token)
        return [name for name in names if name]

    def look_up(self, server: KnownServer) -> None:
        """Finds the token for this server. One server's token is never offered to another."""
        if server.id != self._server_id:
            self.unlock()
            self._server_id, self.token, self._is_known_by_token = server.id, None, False
        if self.token is None and (saved := server.login(self.name, self._follows_alias)):
            self.token = saved.token
            self.name = saved.name or self.name
            self._is_known_by_token = saved.name != NAMELESS or self._is_provisional

    def try_name(self, name: str, *, is_someone_else: bool = False) -> None:
        self.unlock()
        if self.is_signed_out:
            self.forget_token()
        self.name, self.token, self._is_known_by_token = name, None, False
        self._follows_alias = False
        if is_someone_else:
            self._usual_name, self._is_usual = None, False

    def accept(self, name: str, token: str) -> None:
        """Takes the name and token that the server has given, and saves them."""
        replaced, self.token, self._is_known_by_token = self.token, token, True
        self.is_claiming = self.is_signed_out = False
        if name_key(name) != name_key(self.name):
            self.unlock()
        self.name = name
        self.lock()
        usual = None if self._is_provisional else self._usual_name
        alias = usual if usual and name_key(usual) != name_key(name) else None
        self.trust.remember(NAMELESS if self._is_provisional else name, token, replaced, alias)
        if usual and self._is_usual:
            # Other servers' tokens are found by the usual name, so it stays while they need it.
            is_needed = alias and self.keyring.is_known_elsewhere(usual, self._server_id)
            self._settings.change(name=usual if is_needed else name)

    def forget_token(self) -> None:
        """Drops a token that the server no longer knows."""
        if self.token:
            self.keyring.forget(self._server_id, self.token)
        self.token, self._is_known_by_token, self.is_signed_out = None, False, False

    def lock(self) -> bool:
        """False if another window on this computer is playing under the name."""
        self._unlock = self._unlock or self.keyring.lock(self._server_id, self.name)
        return self._unlock is not None

    def unlock(self) -> None:
        if self._unlock:
            self._unlock()
        self._unlock = None
