"""The Pico's wiring, by GP number. A test holds it to mausgetrixt_hw/pins.py."""

SDA, SCL = 0, 1
MUX_SELECT = (2, 3, 4, 5)
MUX_ADC = (26, 27)
BUTTONS = (6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16)  # six die faces, roll, done, yes, no, cage
RGB = (18, 19, 20)
MOUSE_LED = 21
STRIP = 22

EXPANDERS = (0x20, 0x21, 0x22)
