"""Checked access to the values of a recording's line."""

import json
from collections.abc import Sequence
from typing import Any, TypeVar

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.events import Json

Choice = TypeVar("Choice", bound=str)


def shown(value: Any) -> str:
    """A value from a file, short and safe to print."""
    text = json.dumps(value)
    return text if len(text) <= 40 else f"{text[:37]}..."


def flag(line: Json, key: str) -> bool:
    if not isinstance(value := line.get(key, False), bool):
        raise UserError(f'"{key}" must be true or false, not {shown(value)}')
    return value


def whole(line: Json, key: str, low: int, high: int, default: int | None = None) -> int:
    value = line.get(key, default)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise _wrong(line, key, f"a whole number from {low} to {high:,}")
    return value


def one_of(line: Json, key: str, choices: Sequence[Choice], default: Choice | None = None) -> Choice:
    value = line.get(key, default)
    for choice in choices:
        if choice == value:
            return choice
    raise _wrong(line, key, f"one of {', '.join(choices)}")


def list_of(line: Json, key: str, choices: Sequence[Choice], default: Sequence[Choice]) -> list[Choice]:
    if not isinstance(values := line.get(key, list(default)), list):
        raise _wrong(line, key, "a list")
    return [one_of({key: value}, key, choices) for value in values]


def table(line: Json, key: str) -> Json:
    if not isinstance(value := line.get(key, {}), dict):
        raise _wrong(line, key, "an object")
    return value


def _wrong(line: Json, key: str, wanted: str) -> UserError:
    if key not in line:
        return UserError(f'"{key}" is missing: it must be {wanted}')
    return UserError(f'"{key}" must be {wanted}, not {shown(line[key])}')
