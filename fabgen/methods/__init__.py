"""One module a method: from a family's kit to the files that a maker opens.

``fit(kit, design)`` gives the kit as this workshop's machine can make it, with large parts split.
It raises ``CannotMake``. Checks run on the result. ``files(kit, design)`` yields the outputs.
"""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Output:
    """One file. ``make`` runs only if the file is wanted, so it imports its own writer."""

    #: Inside the design's folder: "laser/sheet-1.svg".
    path: str
    #: What to do with it, for ``index.html``.
    about: str
    make: Callable[[], bytes]


def file_stem(name: str) -> str:
    """A user's or a part's name as the stem of a file on any system.

    >>> file_stem("../Red peg: 2"), file_stem("Łódź"), file_stem("con")
    ('red-peg-2', 'łódź', 'con-part')
    """
    stem = "-".join("".join(c if c.isalnum() else " " for c in name.lower()).split())[:60]
    reserved = {"con", "prn", "aux", "nul", *(f"{p}{n}" for p in ("com", "lpt") for n in range(10))}
    return f"{stem}-part" if stem in reserved else stem or "part"
