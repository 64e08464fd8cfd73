"""Checks of arguments, whose errors name them."""

import operator
from datetime import timedelta
from numbers import Real
from typing import Any, TypeAlias

U32 = 2**32 - 1
U64 = 2**64 - 1

Clock: TypeAlias = float | timedelta | tuple[float | timedelta, float | timedelta]


def whole(name: str, value: Any, least: int = 0, most: int = U64) -> int:
    # 1e6 is how many people write a million.
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an int, not {value!r}")
    number = operator.index(value)
    if number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    if number > most:
        raise ValueError(f"{name} must be at most {most}, not {number}")
    return number


def whole_or_none(name: str, value: Any, least: int = 0, most: int = U64) -> int | None:
    return None if value is None else whole(name, value, least, most)


def seconds(time: Any, name: str = "time") -> float | None:
    if time is None:
        return None
    if isinstance(time, timedelta):
        time = time.total_seconds()
    if isinstance(time, bool) or not isinstance(time, Real):
        raise TypeError(f"{name} must be a number of seconds or a timedelta, not {time!r}")
    if not float(time) >= 0:
        raise ValueError(f"{name} must be zero or more seconds, not {time}")
    return float(time)


def clock(given: Any) -> tuple[float, float] | None:
    """The time for a game, and what each move adds."""
    if given is None:
        return None
    is_pair = isinstance(given, tuple | list) and len(given) == 2
    base, increment = (seconds(each, "clock") for each in (given if is_pair else (given, 0)))
    if base is None or increment is None:
        raise TypeError(f"clock must be seconds, or seconds and an increment, not {given!r}")
    return base, increment


def text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {value!r}")
    return value
