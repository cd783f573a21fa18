"""A browser's side of HTTP and of a WebSocket, by hand, so that tests see every byte."""

import http.client
import json
import os
import socket
import struct
from typing import NamedTuple
from urllib.parse import urlsplit

PATIENCE = 10


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Phone:
    def __init__(self, url):
        self.address = urlsplit(url).hostname, urlsplit(url).port
        self.cookie = {}

    def get(self, path, **headers):
        return self._ask("GET", path, None, headers)

    def post(self, path, body, **headers):
        return self._ask("POST", path, body if isinstance(body, bytes) else json.dumps(body), headers)

    def pair(self, code):
        """With a spoken code, or a link from the terminal."""
        return self.post("/api/pair", {"code": code.rpartition("#")[2]}).status == 200

    @property
    def permission(self):
        return self.get("/api/permission").json["permission"]

    def open(self, view, **headers):
        return Connection(self.address, view, self.cookie | headers)

    def _ask(self, method, path, body, headers):
        connection = http.client.HTTPConnection(*self.address, timeout=PATIENCE)
        connection.request(method, path, body, self.cookie | headers)
        response = connection.getresponse()
        reply = Reply(response.status, dict(response.getheaders()), response.read())
        connection.close()
        if "Set-Cookie" in reply.headers:
            self.cookie = {"Cookie": reply.headers["Set-Cookie"].partition(";")[0]}
        return reply


class Connection:
    def __init__(self, address, view, headers):
        headers = {
            "Host": "{}:{}".format(*address),
            "Upgrade": "websocket",
            "Connection": "Upgrade",
            "Sec-WebSocket-Key": "bWF1c2dldHJpeHQgdGVzdA==",
            "Sec-WebSocket-Version": "13",
        } | headers
        self.received = b""
        self._socket = socket.create_connection(address, PATIENCE)
        self._file = self._socket.makefile("rb")
        rows = [f"GET /ws/{view} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
        self._socket.sendall("\r\n".join([*rows, "", ""]).encode())
        self.status = int(self._file.readline().split()[1])
        self.headers = [row for row in iter(self._file.readline, b"\r\n") if not row.startswith(b"Date")]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._file.close()
        self._socket.close()

    def send(self, message):
        data, mask = (message if isinstance(message, str) else json.dumps(message)).encode(), os.urandom(4)
        size = bytes([0x80 | len(data)]) if len(data) < 126 else struct.pack(">BH", 0xFE, len(data))
        self._socket.sendall(b"\x81" + size + mask + bytes(b ^ mask[at % 4] for at, b in enumerate(data)))

    def next(self):
        """A message, or the code with which the server has closed the line."""
        kind, size = self._read(2)
        size = size if size < 126 else int.from_bytes(self._read(2 if size == 126 else 8))
        data = self._read(size)
        return int.from_bytes(data[:2]) if kind == 0x88 else json.loads(data)

    def until(self, wanted):
        while not wanted(message := self.next()):
            pass
        return message

    def catch_up(self):
        """All that has been sent so far. The server answers nonsense only after it."""
        self.send("")
        messages = []
        while "error" not in (message := self.next()):
            messages.append(message)
        return messages

    def _read(self, count):
        data = self._file.read(count)
        if len(data) < count:
            raise ConnectionResetError
        self.received += data
        return data
