"""Counts the blocks of a program that olymp_rewrite.py has changed, and notes the operands of its comparisons.

When the program ends, it writes the file olymp.trace, which crates/search/src/trace.rs reads.
"""

from __future__ import annotations

import atexit
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LARGEST = 2**63 - 1
LONGEST_WORD = 40
MOST_SHORT_STEPS = 50_000

steps = 0
most_steps = MOST_SHORT_STEPS if "OLYMP_SHORT_RUN" in os.environ else LARGEST
blocks: dict[int, int] = {}
# Each of these has an entry for a comparison in the program.
left_operands: dict[int, Any] = {}
times_equal: dict[int, int] = {}
least_distances: dict[int, float] = {}
closest: dict[int, tuple[Any, Any]] = {}
latest: dict[int, tuple[Any, Any]] = {}


def block(place: int) -> bool:
    """Is always true, so that it can stand before an `and`."""
    global steps
    blocks[place] = blocks.get(place, 0) + 1
    steps += 1
    if steps > most_steps:
        os._exit(1)
    return True


def left(place: int, value: Any) -> Any:
    left_operands[place] = value
    return value


def right(place: int, value: Any) -> Any:
    """In a chain such as `a < b < c`, the value is also the left operand of the next place."""
    compare(place, left_operands.get(place), value)
    left_operands[place + 1] = value
    return value


def truth(place: int, value: Any) -> Any:
    if type(value) is int:
        compare(place, value, 0)
    return value


def compare(place: int, one: Any, other: Any) -> None:
    """Looks only at plain numbers and words, so that it runs none of the program's own code."""
    kinds = type(one), type(other)
    if kinds[0] in (int, float) and kinds[1] in (int, float):
        try:
            distance = abs(one - other)
        except OverflowError:
            return
    elif kinds == (str, str):
        distance = one != other
    else:
        return
    if not distance:
        times_equal[place] = times_equal.get(place, 0) + 1
        return
    latest[place] = one, other
    if place not in closest or distance < least_distances[place]:
        least_distances[place] = distance
        closest[place] = one, other


def line_of(place: int, one: Any, other: Any) -> str:
    if type(one) is str:
        words = [word[:LONGEST_WORD].encode(errors="replace").hex() for word in (one, other)]
        return f"words {place} {words[0]} {words[1]}"
    if type(one) is float or type(other) is float:
        import struct

        one, other = struct.unpack("qq", struct.pack("dd", one, other))
        return f"reals {place} {one} {other}"
    if max(abs(one), abs(other)) > LARGEST:
        one, other = max(-LARGEST, min(LARGEST, one - other)), 0
    return f"numbers {place} {one} {other}"


def write_trace() -> None:
    lines = [f"edge {place} {count}" for place, count in blocks.items()]
    lines += [f"equal {place} {count}" for place, count in times_equal.items()]
    for operands in (closest, latest):
        lines += [line_of(place, one, other) for place, (one, other) in operands.items()]
    lines.append(f"steps {steps}\n")
    file = os.open("olymp.trace", os.O_WRONLY | os.O_CREAT, 0o600)
    os.write(file, "\n".join(lines).encode())
    os.close(file)


# The calls above must not be the ones that go too deep.
sys.setrecursionlimit(sys.getrecursionlimit() + 2)
atexit.register(write_trace)
