"""The connections that stay open. One that cannot keep up is cut off, and catches up when it comes back."""

import asyncio
import json
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.json_values import parse_object
from mausgetrixt_hw.web.channel import Allowance, Broadcast, Channel

MOST_BYTES = 1024
MOST_BEHIND = 200  # messages
HEARTBEAT_S = 20
PING, PONG = "ping", "pong"  # a browser's script cannot send the protocol's own, nor see them


class Line:
    """A connection that stays open. Whoever posts to it never waits for the other end."""

    def __init__(self, request: web.Request) -> None:
        self._request, self._loop = request, asyncio.get_running_loop()
        self._outbox: asyncio.Queue[str] = asyncio.Queue(MOST_BEHIND)

    async def serve(self) -> web.StreamResponse:
        raise NotImplementedError

    def post_from_any_thread(self, message: str) -> None:
        self._loop.call_soon_threadsafe(self._post, message)

    def cut(self) -> None:
        if transport := self._request.transport:
            transport.abort()

    def _post(self, message: str) -> None:
        try:
            self._outbox.put_nowait(message)
        except asyncio.QueueFull:
            self.cut()


class Connection(Line):
    """One open page: it gets what its channel publishes, and may send the channel's orders."""

    def __init__(self, request: web.Request, channel: Channel) -> None:
        super().__init__(request)
        self._channel = channel
        self._socket = web.WebSocketResponse(max_msg_size=MOST_BYTES, heartbeat=HEARTBEAT_S, compress=False)

    async def serve(self) -> web.WebSocketResponse:
        await self._socket.prepare(self._request)
        sending = asyncio.create_task(self._send())
        try:
            with self._channel.listening(self.post_from_any_thread):
                await self._receive()
        finally:
            sending.cancel()
        return self._socket

    async def _send(self) -> None:
        with suppress(ConnectionError):
            while True:
                await self._socket.send_str(await self._outbox.get())

    async def _receive(self) -> None:
        allowance = Allowance(rate=30, burst=60)
        async for message in self._socket:
            if message.type is not WSMsgType.TEXT or not allowance.take():
                await self._socket.close(code=WSCloseCode.POLICY_VIOLATION)
                return
            if message.data == PING:
                self._post(PONG)
            else:
                self._obey(message.data)

    def _obey(self, text: str) -> None:
        try:
            self._channel.obey(parse_object(text, "a message"))
        except UserError as error:
            self._post(json.dumps({"error": str(error)}))


class NewsLine(Line):
    """One listening program: an HTTP response that never ends."""

    def __init__(self, request: web.Request, news: Broadcast) -> None:
        super().__init__(request)
        self._news = news

    async def serve(self) -> web.StreamResponse:
        response = web.StreamResponse(headers={"Content-Type": "application/x-ndjson"})
        with self._news.listening(self.post_from_any_thread), suppress(ConnectionError):
            await response.prepare(self._request)
            while self._request.transport:
                with suppress(TimeoutError):  # only to see whether the program is still there
                    line = await asyncio.wait_for(self._outbox.get(), HEARTBEAT_S)
                    await response.write(line.encode())
        return response
