"""Keeps `donka-web` running beside the server, as a process that the server can do without."""

import logging
from dataclasses import dataclass

import trio

from donka_process.children import ChildFailed, start_child
from donka_protocol.addresses import with_port

logger = logging.getLogger(__name__)

MODULE = "donka_client.web.cli"

_RESTART_AFTER = 1.0


@dataclass(frozen=True)
class WebReport:
    """What `donka-web` reports when it has started, or the `error` that stopped it."""

    port: int = 0
    error: str | None = None


async def keep_web_running(
    server_port: int, host: str | None, url: str | None, task_status: trio.TaskStatus[WebReport]
) -> None:
    """Reports how the first start went. If the child dies, it is started again on its port."""
    port = None
    while True:
        flags = [f"127.0.0.1:{server_port}", f"--listen={with_port(host or '', port)}"]
        flags += [f"--url={url}"] if url else []
        try:
            child = await start_child(MODULE, flags, WebReport, hears_log=True)
        except ChildFailed as failure:
            cause = str(failure) or "donka-web did not answer"
            if port is None:
                task_status.started(WebReport(error=cause))
            else:
                logger.error("browsers can no longer play: %s", cause)
            return
        async with child:
            if port is None:
                task_status.started(child.report)
            port = child.report.port
            async for line in child.log():
                logger.info("donka-web: %s", line)
        logger.warning("donka-web has ended, and will be started again")
        await trio.sleep(_RESTART_AFTER)
