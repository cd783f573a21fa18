"""Lines over USB: `$`, words, `*`, and the CRC-32 of the words."""

import select
import struct
import sys
from binascii import crc32, hexlify

LONGEST = 256
BYTES_A_SCAN = 64  # each byte takes a poll, and a talkative host must not slow the scan


def in_hex(numbers):
    return hexlify(struct.pack(f">{len(numbers)}H", *numbers))


def checksum(body):
    return hexlify(struct.pack(">I", crc32(body)))


def send(body):
    sys.stdout.buffer.write(b"$" + body + b"*" + checksum(body) + b"\n")


class Inbox:
    def __init__(self):
        self.poller = select.poll()
        self.poller.register(sys.stdin, select.POLLIN)
        self.line = None  # None between lines

    def read(self):
        """The words of each sound line that has come in. Never waits."""
        found = []
        for _ in range(BYTES_A_SCAN):
            if not self.poller.poll(0):
                break
            body = self.take(sys.stdin.buffer.read(1))
            if body:
                found.append(body.split(b" "))
        return found

    def take(self, byte):
        if byte == b"$":
            self.line = bytearray()
        elif self.line is None or len(self.line) > LONGEST:
            self.line = None
        elif byte in (b"\r", b"\n"):
            line, self.line = bytes(self.line), None
            if line[-9:] == b"*" + checksum(line[:-9]):
                return line[:-9]
        else:
            self.line.extend(byte)
        return None
