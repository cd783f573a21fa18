"""What the server answers. Files and replays are left to a worker, so that no page holds up another."""

import asyncio
import errno
import json
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

from aiohttp import web

from mausgetrixt_hw.announce.clips import OPENING, Clip, Clips
from mausgetrixt_hw.announce.library import as_wav, decode_clip
from mausgetrixt_hw.base.cues import Sound
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.files import save_atomically
from mausgetrixt_hw.base.installed_games import GAMES, folders_of
from mausgetrixt_hw.base.json_values import flag, parse_object
from mausgetrixt_hw.base.languages import DEFAULT, LANGUAGES, in_every_language, words
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.web.addresses import qr_rows
from mausgetrixt_hw.web.captions import goat_names
from mausgetrixt_hw.web.control.parcels import Parcels
from mausgetrixt_hw.web.guard import guarded_app
from mausgetrixt_hw.web.names import MOST_FORM_BYTES
from mausgetrixt_hw.web.page import Page
from mausgetrixt_hw.web.pairing import Permission
from mausgetrixt_hw.web.past import steps_of
from mausgetrixt_hw.web.sockets import Connection, Line, NewsLine

STATIC = Path(__file__).parent / "static"
VIEWS = ("/", "/mouse", "/workbench", "/settings", "/games", "/games/{game}")
COOKIE = "mausgetrixt"
COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow; each visit renews it
MOST_LINES = 40
MOST_BACKUP_BYTES = 500_000_000
UPLOAD_PATIENCE_S = 15
# Spelled out, as Windows takes the types from its registry, where scripts are often plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

T = TypeVar("T")


class Routes:
    """Answers the page's requests, each by what its device may see.

    On loopback anyone may be a goat. With `lan`, nobody is anything until he has paired.
    """

    def __init__(
        self, page: Page, lan: bool, worker: Executor, link: Callable[[Permission], str] | None = None
    ) -> None:
        self._page, self._lan, self._worker, self._link = page, lan, worker, link
        self._lines: set[Line] = set()
        self._goats = goat_names()
        self._one_upload = asyncio.Lock()
        self._files = _page_files()

    def app(self) -> web.Application:
        app = guarded_app(self._lan)
        app.on_shutdown.append(self._cut_lines)
        app.add_routes(
            [
                *(web.get(view, self._static) for view in VIEWS),
                web.get("/static/words.js", self._page_words),
                web.get("/static/games.js", self._page_games),
                web.get("/static/games.css", self._page_styles),
                web.get("/static/{name:.+}", self._static),
                web.get("/ws/{view}", self._socket),
                web.get("/api/news", self._news),
                web.get("/api/permission", self._permission_now),
                web.post("/api/pair", self._pair),
                web.post("/api/code", self._code),
                web.post("/api/forget", self._forget),
                web.get("/api/links", self._links),
                web.post("/api/names", self._names),
                web.post("/api/names/hear", self._hear_name),
                web.get("/api/backup", self._backup),
                web.post("/api/restore", self._restore),
                web.get("/api/report", self._report),
                web.get("/api/games", self._games),
                web.get("/api/games/{name}", self._download),
                web.get("/api/games/{name}/about", self._about),
                web.get("/api/games/{name}/steps", self._steps),
                web.post("/api/games/{name}/keep", self._keep),
                web.get("/words/{language}", self._words),
                web.get("/sounds/{name}", self._sound),
            ]
        )
        return app

    async def _cut_lines(self, _: object = None) -> None:
        for line in list(self._lines):
            line.cut()

    # The page

    async def _static(self, request: web.Request) -> web.Response:
        path = _found(self._files.get(request.match_info.get("name", "index.html")))
        return web.Response(body=path.read_bytes(), content_type=_TYPES[path.suffix], charset="utf-8")

    async def _page_words(self, request: web.Request) -> web.Response:
        by_language = json.dumps({language: words(language, "page") for language in LANGUAGES})
        return _script(f"export const WORDS = {by_language};")

    async def _page_games(self, request: web.Request) -> web.Response:
        names = [name for name in GAMES if f"{name}/game.js" in self._files]
        imports = "".join(f'import game{n} from "./{name}/game.js";\n' for n, name in enumerate(names))
        entries = ", ".join(f'"{name}": game{n}' for n, name in enumerate(names))
        return _script(f"{imports}export const GAMES = {{{entries}}};")

    async def _page_styles(self, request: web.Request) -> web.Response:
        sheets = [name for name in self._files if name.endswith("/game.css")]
        return web.Response(text="".join(f'@import "{name}";\n' for name in sheets), content_type="text/css")

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        channel = _found(self._page.channels.get(request.match_info["view"]))
        self._require(request, channel.needs)
        return await self._serve(Connection(request, channel))

    async def _news(self, request: web.Request) -> web.StreamResponse:
        """A program on the box itself needs no pairing."""
        if not _peer(request).is_loopback:
            self._require(request, Permission.GOATS)
        return await self._serve(NewsLine(request, self._page.goats.news))

    async def _serve(self, line: Line) -> web.StreamResponse:
        if len(self._lines) >= MOST_LINES:
            raise web.HTTPServiceUnavailable(text="Too many pages are open.")
        self._lines.add(line)
        try:
            return await line.serve()
        finally:
            self._lines.discard(line)

    async def _names(self, request: web.Request) -> web.Response:
        self._require(request, Permission.SECRETS)
        body = await request.clone(client_max_size=MOST_FORM_BYTES).read()
        try:
            self._page.names.submit(parse_object(body))
        except ValueError as error:
            return web.json_response({"refusal": in_every_language(error)}, status=422)
        return web.json_response({})

    async def _hear_name(self, request: web.Request) -> web.Response:
        self._require(request, Permission.SECRETS)
        body = await request.clone(client_max_size=MOST_FORM_BYTES).read()
        try:
            wav = await self._work(lambda: self._page.names.sample(parse_object(body)))
        except ValueError as error:
            return web.json_response({"refusal": in_every_language(error)}, status=422)
        return web.Response(body=wav, content_type="audio/wav")

    async def _words(self, request: web.Request) -> web.Response:
        self._require(request, Permission.GOATS)
        language = _found(next((each for each in LANGUAGES if each == request.match_info["language"]), None))
        settings, text = self._page.host.settings, request.query.get("text", "")
        # A name is rendered in the box's language, which need not be this device's.
        return await self._wav(
            lambda: Clips.of(settings, language).of_text(text) or Clips.of(settings).of_name(text)
        )

    async def _sound(self, request: web.Request) -> web.Response:
        self._require(request, Permission.GOATS)
        name = _found(next((each for each in (*Sound, OPENING) if each == request.match_info["name"]), None))
        return await self._wav(lambda: Clips("", self._page.host.settings.own_clips).of_sound(name))

    async def _wav(self, clips: Callable[[], list[Clip]]) -> web.Response:
        wav = await self._work(lambda: first_as_wav(clips()))
        return web.Response(body=_found(wav), content_type="audio/wav")

    # Pairing

    def _permission(self, token: str | None) -> Permission:
        return max(self._page.pairing.permission(token), Permission.NONE if self._lan else Permission.GOATS)

    def _require(self, request: web.Request, needed: Permission) -> Permission:
        if (permission := self._permission(request.cookies.get(COOKIE))) < needed:
            raise web.HTTPForbidden(text="This device has to be paired for that.")
        return permission

    async def _permission_now(self, request: web.Request) -> web.Response:
        return self._greeting(request.cookies.get(COOKIE))

    async def _pair(self, request: web.Request) -> web.Response:
        body, pairing = await request.read(), self._page.pairing
        token = await self._work(
            lambda: pairing.pair(str(parse_object(body).get("code")), request.cookies.get(COOKIE))
        )
        if token is None:
            raise web.HTTPForbidden(text="That code is wrong, used up or too old.")
        return self._greeting(token)

    async def _code(self, request: web.Request) -> web.Response:
        doorman = _found(self._page.doorman)
        if not _peer(request).is_private:
            raise web.HTTPForbidden(text="Only a device in the home network can ask for a code.")
        if not (permission := doorman.ask_for_a_code()):
            raise web.HTTPTooManyRequests(text="Too many codes were asked for.")
        return web.json_response({"permission": permission.name.lower()})

    async def _forget(self, request: web.Request) -> web.Response:
        self._require(request, Permission.SECRETS)
        saved = await self._work(lambda: self._page.pairing.forget_all_but(request.cookies[COOKIE]))
        await self._cut_lines()
        return web.json_response({"saved": saved})

    async def _links(self, request: web.Request) -> web.Response:
        """On loopback the goats need none, and no phone could follow a QR code."""
        self._require(request, Permission.SECRETS)
        link = _found(self._link)

        def offer(permission: Permission) -> Json:
            url = link(permission)
            return {"for": permission.name.lower(), "url": url, "qr": qr_rows(url) if self._lan else None}

        wanted = (Permission.GOATS, Permission.SECRETS) if self._lan else (Permission.SECRETS,)
        return web.json_response(await self._work(lambda: list(map(offer, wanted))))

    def _greeting(self, token: str | None) -> web.Response:
        settings, permission = self._page.host.settings, self._permission(token).name.lower()
        response = web.json_response(
            {
                "permission": permission,
                "board": settings.board,
                "lan": self._lan,
                "language": settings.language,
                "language_chosen": settings.language != DEFAULT
                or "language" in settings.configured | settings.chosen,
                "goats": self._goats,
            }
        )
        if token and self._page.pairing.permission(token):
            response.set_cookie(COOKIE, token, max_age=COOKIE_SECONDS, httponly=True, samesite="Strict")
        return response

    # Backups and bug reports

    def _parcels(self, request: web.Request) -> Parcels:
        self._require(request, Permission.SECRETS)
        return _found(self._page.parcels)

    async def _backup(self, request: web.Request) -> web.Response:
        name = time.strftime("mausgetrixt-%Y-%m-%d-%H%M%S.zip")
        return _attachment(await self._work(self._parcels(request).backup), name)

    async def _report(self, request: web.Request) -> web.Response:
        return _attachment(await self._work(self._parcels(request).report), "mausgetrixt-bug-report.zip")

    async def _restore(self, request: web.Request) -> web.Response:
        parcels = self._parcels(request)
        if (request.content_length or MOST_BACKUP_BYTES) >= MOST_BACKUP_BYTES:
            raise web.HTTPUnprocessableEntity(text="This file is empty, or too large to be a backup.")
        loop = asyncio.get_running_loop()

        def next_chunk() -> bytes:
            chunk = asyncio.wait_for(request.content.readany(), UPLOAD_PATIENCE_S)
            return asyncio.run_coroutine_threadsafe(chunk, loop).result()

        async with self._one_upload:
            await self._work(lambda: save_atomically(parcels.upload, iter(next_chunk, b"")))
            await self._work(parcels.restore_the_upload)
        return web.json_response({})

    # Past games

    async def _games(self, request: web.Request) -> web.Response:
        permission = self._require(request, Permission.GOATS)
        return web.json_response(await self._work(lambda: self._page.past.entries(permission)))

    async def _game(self, request: web.Request) -> Path:
        permission = self._require(request, Permission.GOATS)
        return _found(await self._work(lambda: self._page.past.find(request.match_info["name"], permission)))

    async def _about(self, request: web.Request) -> web.Response:
        path = await self._game(request)
        return web.json_response(await self._work(lambda: self._page.past.about(path)))

    async def _file(self, request: web.Request) -> Path:
        path = await self._game(request)
        if not await self._work(path.is_file):  # reading a pipe would never end
            raise web.HTTPUnprocessableEntity(text=f"{path.name} is not a file.")
        return path

    async def _download(self, request: web.Request) -> web.Response:
        path, permission = await self._file(request), self._permission(request.cookies.get(COOKIE))
        return _attachment(await self._work(lambda: self._page.past.download(path, permission)), path.name)

    async def _steps(self, request: web.Request) -> web.Response:
        path = await self._file(request)
        return web.json_response(
            await self._work(lambda: steps_of(path, self._page.past.shelf.players(path)))
        )

    async def _keep(self, request: web.Request) -> web.Response:
        self._require(request, Permission.SECRETS)  # a game that loses its mark may be cleared away
        path, body = await self._game(request), await request.read()
        await self._work(lambda: self._page.past.shelf.keep(path, flag(parse_object(body), "kept")))
        return web.json_response({})

    async def _work(self, job: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._worker, job)
        except UserError as error:
            raise web.HTTPUnprocessableEntity(text=str(error)) from None
        except OSError as error:
            full = error.errno in (errno.ENOSPC, errno.EDQUOT)
            refusal = web.HTTPInsufficientStorage if full else web.HTTPInternalServerError
            raise refusal(text=f"{error.filename or 'The data folder'}: {error.strerror}") from None


def _page_files() -> dict[str, Path]:
    """By their address below /static/. Those of a game lie under its name."""
    files = {path.name: path for path in STATIC.iterdir()}
    for game in GAMES:
        for folder in folders_of(game, "page"):
            files |= {f"{game}/{path.name}": path for path in folder.glob("*")}
    return {name: path for name, path in files.items() if path.suffix in _TYPES}


def _peer(request: web.Request) -> IPv4Address | IPv6Address:
    return ip_address(request.remote or "0.0.0.0")


def _attachment(body: bytes, name: str) -> web.Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return web.Response(body=body, content_type="application/octet-stream", headers=headers)


def _script(code: str) -> web.Response:
    return web.Response(text=code, content_type=_TYPES[".js"])


def _found(thing: T | None) -> T:
    if thing is None:
        raise web.HTTPNotFound
    return thing


def first_as_wav(clips: Iterable[Clip]) -> bytes | None:
    """The first that can be decoded."""
    for clip in clips:
        with suppress(UserError):
            return as_wav(decode_clip(clip))
    return None
