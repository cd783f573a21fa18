"""The buttons and the lights."""

from binascii import unhexlify

import pins
from machine import PWM, Pin
from neopixel import NeoPixel

STEADY_SCANS = 3
HISTORY = 8
PIXELS = 32


class Buttons:
    """Keeps the last few states, so that the host can catch up on a press whose reports were lost."""

    def __init__(self):
        self.pins = [(1 << bit, Pin(gp, Pin.IN, Pin.PULL_UP)) for bit, gp in enumerate(pins.BUTTONS)]
        self.down = self.read()  # a button that is held through a reset is not pressed anew
        self.recent = [self.down] * STEADY_SCANS
        self.forget()

    def forget(self):
        self.changes = 0
        self.history = [self.down] * HISTORY

    def scan(self):
        down = self.debounced(self.read())
        if down != self.down:
            self.down = down
            self.changes = (self.changes + 1) & 0xFFFF
            self.history.pop(0)
            self.history.append(down)

    def read(self):
        raw = 0
        for bit, pin in self.pins:
            if not pin.value():
                raw |= bit
        return raw

    def debounced(self, raw):
        self.recent.pop(0)
        self.recent.append(raw)
        always = ever = raw
        for earlier in self.recent:
            always &= earlier
            ever |= earlier
        return always | (self.down & ever)


class Lamps:
    def __init__(self):
        self.leds = [PWM(Pin(gp)) for gp in pins.RGB]
        for led in self.leds:
            led.freq(1000)
        self.mouse = Pin(pins.MOUSE_LED, Pin.OUT)
        self.strip = NeoPixel(Pin(pins.STRIP), PIXELS)
        self.pixels = None

    def off(self):
        self.show(b"00000000")

    def show(self, digits, strip=True):
        """A byte each for red, green, blue and the mouse, then three for each pixel of the strip."""
        try:
            levels = unhexlify(digits)
        except ValueError:
            return
        if len(levels) >= 4:
            for colour, led in enumerate(self.leds):
                led.duty_u16(levels[colour] * 257)
            self.mouse.value(levels[3] > 0)
            if strip:
                self.paint(levels[4:])

    def paint(self, pixels):
        if pixels != self.pixels:
            self.pixels = pixels
            self.strip.fill((0, 0, 0))
            for n in range(min(PIXELS, len(pixels) // 3)):
                self.strip[n] = pixels[3 * n : 3 * n + 3]
            self.strip.write()
