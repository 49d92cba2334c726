"""The requests about one's own name and devices, and an admin's about other players."""

from dataclasses import replace

from donka_protocol import replies, requests
from donka_protocol.errors import Code, Refusal
from donka_protocol.people import Device
from donka_server.clients.accounts.administration import Administration
from donka_server.clients.accounts.claims import Claims
from donka_server.clients.accounts.names import Names
from donka_server.clients.play.table_requests import valid_table_name
from donka_server.clients.session import Session
from donka_server.storage.store import Store

MAX_LISTED_PLAYERS = 1000
MAX_LISTED_DEVICES = 100


def allow(session: Session, request: requests.Allow, claims: Claims) -> None:
    claims.allow(request.code, by=session)


def refuse(session: Session, request: requests.Refuse, claims: Claims) -> None:
    claims.refuse(request.code, by=session)


def rename(session: Session, request: requests.Rename, names: Names) -> None:
    names.rename(session.player, request.name, request.ref)


async def devices(session: Session, request: requests.Request, store: Store) -> replies.Devices:
    found = sorted(store.devices.of(session.player.id), key=lambda d: d.id != session.device)
    listed = [Device(each.id, each.seen, each.id == session.device, each.label) for each in found]
    return replies.Devices(tuple(listed[:MAX_LISTED_DEVICES]), ref=request.ref)


async def sign_out(session: Session, request: requests.SignOut, store: Store) -> None:
    device = next((d for d in store.devices.of(session.player.id) if d.id == request.device), None)
    if device is None:
        raise Refusal(Code.NO_SUCH_DEVICE)
    store.devices.sign_out(device)
    session.send(await devices(session, request, store))
    if request.device == session.device:
        session.disconnect(Refusal(Code.SIGNED_OUT))


async def administer(
    session: Session, request: requests.Request, administration: Administration, names: Names
) -> replies.Players:
    """Does what an admin asks, and gives the list of players as it then is."""
    if not session.is_admin:
        raise Refusal(Code.NOT_ADMIN)
    admin = replace(administration, admin=session)
    match request:
        case requests.RenamePlayer():
            admin.rename(names.find(request.player, request.name), request.to)
        case requests.Ban():
            admin.ban(names.find(request.player, request.name))
        case requests.Unban():
            admin.unban(names.find(request.player, request.name))
        case requests.Merge():
            old = names.find(request.player, request.name)
            await admin.merge(old, names.find(request.into_player, request.into))
        case requests.RenameTable():
            admin.rename_table(request.table, valid_table_name(request.to))
        case requests.CloseTable():
            admin.close_table(request.table)
    return replies.Players(await admin.players(MAX_LISTED_PLAYERS), admin.tables())
