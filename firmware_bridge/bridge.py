"""Says hello until a host starts a session, then reports everything at every scan."""

import time

import lines
from panel import Buttons, Lamps
from sensors import Expanders, Multiplexers

VERSION = 2
HELLO_EVERY = 5  # scans
HOST_PATIENCE_MS = 3000  # by the clock: a scan takes half a second when the host has stopped reading

SENSORS = {b"mux": Multiplexers, b"i2c": Expanders}


class Bridge:
    def __init__(self):
        self.inbox = lines.Inbox()
        self.buttons = Buttons()
        self.lamps = Lamps()
        self.heard_at = time.ticks_ms()
        self.stop()

    def step(self):
        for words in self.inbox.read():
            self.obey(words)
        self.buttons.scan()
        if self.session is None:
            self.greet()
        else:
            self.report()

    def obey(self, words):
        self.heard_at = time.ticks_ms()
        if words[0] == b"Q":
            self.stop()
        elif words[0] == b"S" and len(words) == 3 and words[2] in SENSORS:
            self.start(words[1], SENSORS[words[2]]())
        elif words[0] == b"L" and len(words) == 2:
            self.lamps.show(words[1])
        elif words[0] == b"C" and len(words) == 2:
            self.lamps.show(words[1], strip=False)

    def start(self, session, sensors):
        self.session, self.sensors, self.sequence = session, sensors, 0
        self.buttons.forget()

    def stop(self):
        self.session, self.sensors, self.sequence = None, None, 0
        self.lamps.off()

    def greet(self):
        if self.sequence == 0:
            lines.send(f"H mausgetrixt {VERSION}".encode())
        self.sequence = (self.sequence + 1) % HELLO_EVERY

    def report(self):
        state = [self.sequence, self.buttons.changes]
        state += self.buttons.history + self.sensors.read()
        lines.send(b"R " + self.session + b" " + lines.in_hex(state))
        self.sequence = (self.sequence + 1) & 0xFFFF
        if time.ticks_diff(time.ticks_ms(), self.heard_at) > HOST_PATIENCE_MS:
            self.stop()
