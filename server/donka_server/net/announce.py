"""Tells the LAN about the server by mDNS. If that fails, players can still type its address."""

import logging
from typing import TYPE_CHECKING

import trio

from donka_protocol.addresses import is_loopback, reachable_addresses
from donka_protocol.limits import SERVICE_TYPE

if TYPE_CHECKING:
    from zeroconf import Zeroconf

logger = logging.getLogger(__name__)

_WATCH_INTERVAL = 3.0
_MAX_LABEL_BYTES = 63


async def announce(server_id: str, name: str, port: int, bound: list[str]) -> None:
    """Runs for ever, and announces anew whenever the machine's addresses change."""
    announced: list[str] = []
    responder: Zeroconf | None = None
    try:
        while True:
            try:
                found = await trio.to_thread.run_sync(reachable_addresses, bound)
            except OSError:  # even this takes a file, and there may be none to spare
                found = announced
            addresses = [each for each in found if not is_loopback(each)]
            if addresses != announced:
                announced = addresses
                await _withdraw(responder)
                responder = None
                if addresses:
                    arguments = (server_id, name, port, addresses)
                    responder = await trio.to_thread.run_sync(_register, *arguments)
            await trio.sleep(_WATCH_INTERVAL)
    finally:
        await _withdraw(responder)


def instance_name(server_id: str, name: str) -> str:
    """One DNS label. The id keeps two servers of one name apart."""
    suffix = f" ({server_id[:6]})"
    room = _MAX_LABEL_BYTES - len(suffix)
    return name.replace(".", " ").encode()[:room].decode(errors="ignore") + suffix


def _register(server_id: str, name: str, port: int, addresses: list[str]) -> "Zeroconf | None":
    import zeroconf  # slow to import, and a game alone never needs it

    responder = None
    try:
        interfaces = [address for address in addresses if ":" not in address] or addresses
        responder = zeroconf.Zeroconf(interfaces=interfaces, use_asyncio=False)
        service = zeroconf.ServiceInfo(
            SERVICE_TYPE,
            f"{instance_name(server_id, name)}.{SERVICE_TYPE}",
            port=port,
            properties={"id": server_id, "name": name},
            server=f"donka-{server_id}.local.",
            parsed_addresses=addresses,
        )
        # The name is unique, so there is no need to spend two seconds asking whether it is.
        responder.register_service(service, cooperating_responders=True)
    except Exception as error:  # zeroconf raises many kinds, and none may stop a game
        logger.warning("cannot announce the server (%r): players must type its address", error)
    else:
        logger.info("announced at %s", ", ".join(addresses))
    return responder


async def _withdraw(responder: "Zeroconf | None") -> None:
    if responder is not None:
        with trio.CancelScope(shield=True):
            try:
                await trio.to_thread.run_sync(responder.close)
            except Exception as error:
                logger.warning("cannot withdraw the announcement (%r)", error)
