"""File names that cannot clash."""

from collections.abc import Iterable
from itertools import count

from fabgen.methods import file_stem


def file_stems(names: Iterable[str]) -> list[str]:
    """Names that differ only in case or punctuation are told apart by a number.

    >>> file_stems(["Red peg", "red-peg"])
    ['red-peg', 'red-peg_2']
    """
    taken: dict[str, None] = {}
    for stem in map(file_stem, names):
        choices = (stem if n == 1 else f"{stem}_{n}" for n in count(1))
        taken[next(choice for choice in choices if choice not in taken)] = None
    return list(taken)
