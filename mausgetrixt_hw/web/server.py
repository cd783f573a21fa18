"""The web server, for the page of a companion or for that of a box that cannot start."""

import asyncio
import errno
import logging
import socket
import threading
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from html import escape
from typing import Self

from aiohttp import web
from aiohttp.http import HttpProcessingError

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.languages import say, translated
from mausgetrixt_hw.web.addresses import home_address
from mausgetrixt_hw.web.guard import guarded_app
from mausgetrixt_hw.web.page import Page
from mausgetrixt_hw.web.pairing import Permission
from mausgetrixt_hw.web.routes import STATIC, Routes

DEFAULT_PORT = 8421
LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
_TROUBLE = """<!doctype html>
<html lang="{language}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="refresh" content="5">
<title>Mausgetrixt</title>
<link rel="stylesheet" href="/static/page.css">
<main><section class="panel notice"><h2>{title}</h2>{causes}<p>{advice}</p></section></main>
"""


class Listener:
    """A web server on a thread of its own. It listens from the start, and answers inside `with`.

    `address` overrides the one that `lan` implies.
    """

    def __init__(self, port: int | None, lan: bool, address: str | None) -> None:
        self.lan = lan
        self._socket = _listen(address or (EVERYWHERE if lan else LOOPBACK), port)
        self.address, self.port = self._socket.getsockname()
        self._stop: Future[None] = Future()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), name="page", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set_result(None)
        self._thread.join(5)
        self._socket.close()

    def app(self, worker: Executor) -> web.Application:
        raise NotImplementedError

    async def _serve(self) -> None:
        logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
        with ThreadPoolExecutor(2, "page-worker") as worker:
            runner = web.AppRunner(self.app(worker), access_log=None, shutdown_timeout=0.5)
            await runner.setup()
            await web.SockSite(runner, self._socket).start()
            await asyncio.wrap_future(self._stop)
            await runner.cleanup()


class Server(Listener):
    """Serves the page of a companion."""

    def __init__(self, page: Page, port: int | None, lan: bool = False, address: str | None = None) -> None:
        super().__init__(port, lan, address)
        self.page = page

    def app(self, worker: Executor) -> web.Application:
        return Routes(self.page, self.lan, worker, self.link).app()

    def link(self, permission: Permission, here: bool = False) -> str:
        """It pairs a device in the home network if that is served, or with `here` one on this computer."""
        address = LOOPBACK if here else home_address() if self.address == EVERYWHERE else self.address
        return f"http://{address}:{self.port}/#{self.page.pairing.keys[permission]}"


class TroublePage(Listener):
    """The page of a box that cannot start, as the voice cannot read out a mistake.

    It answers every address with the latest `error`, and reloads itself until the real page is there.
    """

    def __init__(self, error: Exception, language: str, port: int | None, lan: bool) -> None:
        super().__init__(port, lan, None)
        self.error, self._language = error, language

    def app(self, worker: Executor) -> web.Application:
        app = guarded_app(self.lan)
        app.add_routes([web.get("/static/page.css", self._styles), web.get("/{anything:.*}", self._page)])
        return app

    async def _styles(self, request: web.Request) -> web.Response:
        return web.Response(body=(STATIC / "page.css").read_bytes(), content_type="text/css")

    async def _page(self, request: web.Request) -> web.Response:
        language = self._language
        lines = translated(self.error, language).splitlines()
        page = _TROUBLE.format(
            language=language,
            title=say(language, "page", "cannot start"),
            causes="".join(f'<p class="refusal">{escape(line)}</p>' for line in lines),
            advice=say(language, "page", "keeps trying"),
        )
        return web.Response(text=page, status=503, content_type="text/html")


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A browser that tries https first, or goes away, is worth no traceback."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | ConnectionError))


def _listen(address: str, port: int | None) -> socket.socket:
    port = DEFAULT_PORT if port is None else port
    try:
        return socket.create_server((address, port))
    except OSError as error:
        cause = {errno.EADDRINUSE: "is taken", errno.EACCES: "may not be used"}.get(error.errno or 0)
        cause = cause or f"cannot be opened ({error.strerror})"
        raise UserError(f"Port {port} {cause}. Choose another with --web-port.") from None
