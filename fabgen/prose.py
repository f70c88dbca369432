"""Text as authors write it, before it is set on pages. A plain string is a paragraph."""

from dataclasses import dataclass


class Illustration:
    """Something drawn: a diagram of a position, or a picture made of artwork."""

    caption: str


@dataclass(frozen=True)
class Heading:
    """Level 0 opens a chapter, 1 a section, 2 a part of a section."""

    text: str
    level: int = 1


@dataclass(frozen=True)
class Note:
    """A paragraph set apart under a label."""

    label: str
    text: str


def ruling(text: str) -> Note:
    """A rule that this edition supplies where tradition leaves a gap."""
    return Note("Ruling of this edition", text)


@dataclass(frozen=True)
class Bullets:
    items: tuple[str, ...]
    numbered: bool = False


@dataclass(frozen=True)
class Rows:
    """A table. Its columns take the width that their text needs."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Gallery:
    """Illustrations side by side, so many across."""

    illustrations: tuple[Illustration, ...]
    across: int = 3


Block = str | Heading | Note | Bullets | Rows | Gallery | Illustration


def counted(count: int, noun: str, plural: str = "") -> str:
    """
    >>> counted(1, "peg"), counted(1200, "peg"), counted(2, "man"), counted(3, "box")
    ('1 peg', '1,200 pegs', '2 men', '3 boxes')
    """
    return f"{count:,} {noun if count == 1 else plural or plural_of(noun)}"


def plural_of(noun: str) -> str:
    if noun == "man" or noun.endswith(" man"):
        return noun[:-2] + "en"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def listed(words: list[str] | tuple[str, ...], last: str = "and") -> str:
    """
    >>> listed(["a1", "b2", "c3"], "or")
    'a1, b2 or c3'
    """
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def capitalised(words: str) -> str:
    """Unlike ``str.capitalize``, this leaves the other capitals alone.

    >>> capitalised("a sheet of MDF")
    'A sheet of MDF'
    """
    return words[:1].upper() + words[1:]


def one_line(text: str) -> str:
    """With single spaces, and nothing that cannot be printed."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def plain_words(name: str) -> list[str]:
    """
    >>> plain_words("Red peg: no. 2")
    ['red', 'peg', 'no', '2']
    """
    return "".join(c if c.isalnum() else " " for c in name.lower()).split()
