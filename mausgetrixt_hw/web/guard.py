"""What every request has to pass: our own name, our own origin, and a modest rate."""

from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from mausgetrixt_hw.web.addresses import is_a_home_name, local_name, short_name
from mausgetrixt_hw.web.channel import Allowance
from mausgetrixt_hw.web.sockets import MOST_BYTES

MOST_PEERS = 256
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Server": "mausgetrixt",
}


class Guard:
    """Refuses requests that come from other web sites.

    A foreign Host is another site whose name points here. A foreign Origin is another site's script.
    """

    def __init__(self, lan: bool) -> None:
        self._lan = lan
        self._peers: dict[str | None, Allowance] = {}

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "")
        if not self._is_ours(_name_in(host), request):
            raise web.HTTPForbidden(text=self._refusal(request, _name_in(host)))
        if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}".lower():
            raise web.HTTPForbidden(text="Other sites may not use this page.")
        if not self._allowance(request.remote).take():
            raise web.HTTPTooManyRequests(text="Too many requests.")
        return await handler(request)

    def _is_ours(self, name: str, request: web.Request) -> bool:
        is_here = name in ("localhost", "127.0.0.1", "::1", _address_reached(request))
        return is_here or (self._lan and is_a_home_name(name))

    def _refusal(self, request: web.Request, name: str) -> str:
        """Only somebody who has used this machine's name is told of its other one."""
        if self._lan and name.partition(".")[0] == short_name():
            port = request.get_extra_info("sockname", ["", 80])[1]
            return f"This page does not go by that name. Open http://{local_name()}:{port}/ instead."
        return "This page does not go by that name."

    def _allowance(self, peer: str | None) -> Allowance:
        if peer not in self._peers:
            if len(self._peers) == MOST_PEERS:
                del self._peers[next(iter(self._peers))]
            self._peers[peer] = Allowance(rate=50, burst=200)
        return self._peers[peer]


def guarded_app(lan: bool) -> web.Application:
    app = web.Application(middlewares=[Guard(lan).check], client_max_size=MOST_BYTES)
    app.on_response_prepare.append(_add_headers)
    return app


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")


def _name_in(host: str) -> str:
    try:
        parts = urlsplit(f"//{host}")
    except ValueError:
        return ""
    return (parts.hostname or "").rstrip(".") if parts.netloc == host and "@" not in host else ""


def _address_reached(request: web.Request) -> str:
    return str(request.get_extra_info("sockname", ["localhost"])[0])
