"""Keeps `donka-web` running beside the server, as a process that the server can do without."""

import json
import logging
import subprocess
import sys
from dataclasses import dataclass
from urllib.parse import urlsplit

import trio

from donka_protocol import schema
from donka_protocol.text import clean

logger = logging.getLogger(__name__)

COMMAND = [sys.executable, "-P", "-m", "donka_client.web.child"]

_START_WITHIN = 20.0
_END_WITHIN = 2.0
_RESTART_AFTER = 1.0


@dataclass(frozen=True)
class WebReport:
    """The one line that it prints."""

    urls: tuple[str, ...] = ()
    code: str = ""
    """The first address as a QR code, for a terminal."""
    error: str | None = None


class _CannotStart(Exception):
    pass


async def keep_web_running(
    server_port: int, host: str | None, task_status: trio.TaskStatus[WebReport]
) -> None:
    """Reports how the first start went. If it dies, it is started again at the same address."""
    listen = f"[{host}]" if host and ":" in host else host
    port = None
    while True:
        try:
            process = await _spawn(f"127.0.0.1:{server_port}", listen, port)
            try:
                report = await _report_of(process)
                if port is None:
                    task_status.started(report)
                port = urlsplit(report.urls[0]).port
                await _copy_log(process)
            finally:
                await _end(process)
        except (_CannotStart, OSError) as error:
            if port is None:
                task_status.started(WebReport(error=clean(str(error))))
            else:
                logger.error("browsers can no longer play: %s", error)
            return
        logger.warning("donka-web has ended, and will be started again")
        await trio.sleep(_RESTART_AFTER)


async def _spawn(server: str, host: str | None, port: int | None) -> trio.Process:
    """In a process group of its own: after Ctrl-C it must first pass on the server's last word."""
    listen = f"{host or ''}:{port}" if port else host
    command, pipe = [*COMMAND, server, *([f"--listen={listen}"] if listen else [])], subprocess.PIPE
    if sys.platform == "win32":
        group = subprocess.CREATE_NEW_PROCESS_GROUP
        return await trio.lowlevel.open_process(
            command, stdin=pipe, stdout=pipe, stderr=pipe, creationflags=group
        )
    return await trio.lowlevel.open_process(
        command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
    )


async def _report_of(process: trio.Process) -> WebReport:
    assert process.stdout and process.stderr
    line = complaint = b""
    with trio.move_on_after(_START_WITHIN):
        while b"\n" not in line and (data := await process.stdout.receive_some()):
            line += data
        if not line:
            complaint = b"".join([data async for data in process.stderr]).strip()
    try:
        report: WebReport = schema.reader(WebReport)(json.loads(line))
    except ValueError:
        last_words = complaint.decode(errors="replace").rpartition("\n")[2]
        raise _CannotStart(last_words or "donka-web did not answer") from None
    if not report.urls:
        raise _CannotStart(report.error)
    return report


async def _copy_log(process: trio.Process) -> None:
    """Until the process ends."""
    assert process.stderr
    begun = b""
    async for data in process.stderr:
        *lines, begun = (begun + data).split(b"\n")
        for line in lines:
            logger.info("donka-web: %s", line.decode(errors="replace").rstrip())


async def _end(process: trio.Process) -> None:
    assert process.stdin and process.stdout and process.stderr
    with trio.move_on_after(_END_WITHIN, shield=True):
        await process.stdin.aclose()  # which is its sign to end
        await process.wait()
    process.kill()
    await trio.aclose_forcefully(process.stdout)
    await trio.aclose_forcefully(process.stderr)
