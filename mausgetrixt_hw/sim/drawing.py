"""Words and colours in a terminal. Colour is an extra: every meaning is in the text too."""

import os
import sys

from mausgetrixt_hw.base.languages import words

_CODES = {"blue": "94", "pink": "95", "yellow": "93", "tuft": "92", "soil": "33", "faint": "2"}


class Drawing:
    """Has the terminal's words in one language, and paints them if the terminal can show that."""

    def __init__(self, language: str) -> None:
        self.words = words(language, "terminal")
        self._colours = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        if self._colours and sys.platform == "win32":
            os.system("")  # makes an old Windows console understand colour codes

    def paint(self, text: str, colour: str) -> str:
        return f"\x1b[{_CODES[colour]}m{text}\x1b[0m" if self._colours else text
