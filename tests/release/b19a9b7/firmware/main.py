"""MicroPython runs this file at power-on. docs/bridge.md describes the protocol."""

import time

from bridge import Bridge

SCAN_MS = 10


def run():
    bridge = Bridge()
    while True:
        began = time.ticks_ms()
        bridge.step()
        time.sleep_ms(max(0, SCAN_MS - time.ticks_diff(time.ticks_ms(), began)))


while True:
    try:
        run()
    except Exception as error:  # nobody is at the REPL to start it again; Ctrl-C still gets through
        print("restarting after", repr(error))
        time.sleep_ms(100)
