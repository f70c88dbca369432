"""The short marks that the guide, the cut list and the parts themselves share."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, product

from fabgen.parts.kit import Kit

#: No I, O or Q, which are taken for digits when they are small.
LETTERS = "ABCDEFGHJKLMNPRSTUVWXYZ"


def labelled(kit: Kit) -> Kit:
    """Letters the parts in their order. A part that has a label keeps it."""
    taken = {part.label for part in kit.parts}
    free = (label for label in _labels() if label not in taken)
    parts = (part if part.label else replace(part, label=next(free)) for part in kit.parts)
    return replace(kit, parts=tuple(parts))


def _labels() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(LETTERS, repeat=length))
