"""Says hello until a host starts a session, then reports everything at every scan."""

import lines
from panel import Buttons, Lamps
from sensors import Expanders, Multiplexers

VERSION = 1
HELLO_EVERY = 5  # scans
HOST_PATIENCE = 300  # scans without a word, after which the host counts as gone

SENSORS = {b"mux": Multiplexers, b"i2c": Expanders}


class Bridge:
    def __init__(self):
        self.inbox = lines.Inbox()
        self.buttons = Buttons()
        self.lamps = Lamps()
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
        self.unheard = 0
        if words[0] == b"Q":
            self.stop()
        elif words[0] == b"S" and len(words) == 3 and words[2] in SENSORS:
            self.start(words[1], SENSORS[words[2]]())
        elif words[0] == b"L" and len(words) == 2:
            self.lamps.show(words[1])

    def start(self, session, sensors):
        self.session, self.sensors, self.sequence = session, sensors, 0
        self.buttons.forget()

    def stop(self):
        self.session, self.sensors, self.sequence, self.unheard = None, None, 0, 0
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
        self.unheard += 1
        if self.unheard > HOST_PATIENCE:
            self.stop()
