"""A kit as it was ordered: many copies, a name on each, or only some parts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from fabgen import limits
from fabgen.errors import CannotMake, InputError, suggest
from fabgen.parts.artwork import Artwork, Group, Text, mirrored
from fabgen.parts.features import Engraving, Feature, Nameplate, Paint
from fabgen.parts.fonts import Font
from fabgen.parts.kit import Kit, Placement, Printout
from fabgen.parts.labels import Lettered, stem
from fabgen.parts.part import Fused, Part, Slab
from fabgen.prose import listed, plain_words

#: The em as a share of a plate's height, which leaves room for accents and descenders.
_EM = 0.8


@dataclass(frozen=True)
class Recut:
    """The subject of a kit of single parts, which go on an offcut."""


@dataclass(frozen=True)
class Unnamed:
    """The subject of a kit with names: the same order without them, for work that is alike."""

    kit: Kit


def ordered(kit: Kit, copies: int, names: Sequence[str], parts: Sequence[str], font: Font) -> Kit:
    """With ``names`` there is one copy for each. ``parts`` are names or labels, and one of each
    is made. Placements still show a single copy. Raises ``CannotMake``."""
    if names and not any(map(_has_plate, kit.parts)):
        from fabgen.parts.nameplates import with_nameplate

        kit = with_nameplate(kit)
    if parts:
        kit = _only(kit, parts)
    copies = len(names) or copies
    if (total := copies * sum(part.count for part in kit.parts if not part.bought)) > limits.PARTS:
        raise InputError(
            f"{copies} copies have {total:,} parts, over the limit of {limits.PARTS:,}. "
            "Build them in smaller batches."
        )
    if names and not any(map(_has_plate, kit.parts)):
        raise CannotMake(
            f"No part of the {kit.method} kit has room for a name.",
            "Give a board a wider margin, set box.nameplate = true, or use --copies.",
        )
    made: list[Part] = []
    first: dict[str, str] = {}
    for part in kit.parts:
        if names and _has_plate(part):
            named = list(_named(part, names, font, printed=kit.method == "paper"))
        else:
            named = [replace(part, count=part.count * copies)]
        first[part.name] = named[0].name
        made += named
    return replace(
        _renamed(kit, first),
        parts=tuple(made),
        printouts=tuple(_repeated(kit, copies)),
        subjects=(*kit.subjects, *([Unnamed(ordered(kit, copies, (), (), font))] if names else ())),
    )


def _repeated(kit: Kit, copies: int) -> Iterator[Printout]:
    """Finished pages are the same for all, so the printer makes the copies."""
    for printout in kit.printouts:
        more = f" Print {copies} copies." if copies > 1 else ""
        yield replace(printout, about=printout.about + more)


def _renamed(kit: Kit, names: dict[str, str]) -> Kit:
    """With its references to parts changed, and those to any other part dropped."""

    def placed(placements: Sequence[Placement]) -> tuple[Placement, ...]:
        return tuple(replace(p, part=names[p.part]) for p in placements if p.part in names)

    steps = [replace(s, parts=tuple(names[n] for n in s.parts if n in names)) for s in kit.steps]
    things = [replace(thing, placements=placed(thing.placements)) for thing in kit.things]
    return replace(kit, placements=placed(kit.placements), things=tuple(things), steps=tuple(steps))


def _only(kit: Kit, wanted: Sequence[str]) -> Kit:
    """A name that is given twice gets two."""
    makeable = [part for part in kit.parts if not part.bought]
    counts = Counter(part.name for word in wanted for part in _meant(word, makeable, kit))
    parts = tuple(
        replace(part, count=counts[part.name]) for part in makeable if part.name in counts
    )
    return replace(kit, parts=parts, printouts=(), purchases=(), subjects=(*kit.subjects, Recut()))


def _meant(word: str, parts: Sequence[Part], kit: Kit) -> list[Part]:
    """The name or label of a split part, or of a puzzle's piece, gets all that makes it.
    The end of a name will do, such as "lid", if only one part has it."""

    def named(name: str) -> list[Part]:
        whole = [part for part in parts if _plain(part.name) == _plain(name)]
        return whole or [p for p in parts if _plain(p.name).startswith(f"{_plain(name)} piece ")]

    plain = _plain(word)
    things = [one for one in kit.find(Lettered) if plain in (_plain(one.label), _plain(one.name))]
    if len(things) > 1:
        names = [thing.name for thing in things]
        raise CannotMake(f"{word} stands for {listed(names)}.", "Give the whole name of one.")
    ending = [part for part in parts if _plain(part.name).endswith(f" {plain}")]
    found = (
        [part for thing in things for name in thing.parts for part in named(name)]
        or named(word)
        or [part for part in parts if _plain(part.label) == plain]
        or [part for part in parts if _plain(stem(part.label)) == plain]
        or (ending if len(ending) == 1 else [])
    )
    if not (found and plain):
        hint = suggest(word, [part.name for part in parts])
        raise CannotMake(f"The {kit.method} kit makes no part named {word}.", hint)
    return found


def _plain(name: str) -> str:
    return " ".join(plain_words(name))


def _has_plate(part: Part) -> bool:
    members = part.body.members if isinstance(part.body, Fused) else ()
    return bool(part.having(Nameplate)) or any(_has_plate(member) for member, _ in members)


def _named(part: Part, names: Sequence[str], font: Font, printed: bool) -> Iterator[Part]:
    # Two pupils may share a name, or have names that make the same file name.
    for number, name in enumerate(names, 1):
        yield replace(_inscribed(part, name, font, printed), name=f"{part.name} {number} {name}")


def _inscribed(part: Part, name: str, font: Font, printed: bool) -> Part:
    def written(feature: Feature) -> Feature:
        if not isinstance(feature, Nameplate):
            return feature
        lettering = _lettering(feature, name, font)
        if isinstance(part.body, Slab) and feature.face in ("top", "bottom"):
            lettering = (Group(lettering, clip=part.body.outline),)  # a seam may cross the plate
        return (Paint if printed else Engraving)(lettering, feature.face)

    body = part.body
    if isinstance(body, Fused):
        members = tuple((_inscribed(m, name, font, printed), pose) for m, pose in body.members)
        body = replace(body, members=members)
    return replace(part, body=body, features=tuple(map(written, part.features)))


def _lettering(plate: Nameplate, name: str, font: Font) -> Artwork:
    text = Text(name, plate.centre, plate.height * _EM, plate.colour, font, "middle", middle=True)
    marks = (text.fitted(plate.width),)
    return (mirrored(marks, plate.centre[0]),) if plate.face == "bottom" else marks
