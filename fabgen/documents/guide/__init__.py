"""The build guide: a chapter for each method."""

from collections.abc import Iterable

from fabgen.model.design import Design
from fabgen.parts.kit import Kit
from fabgen.prose import Block, Bullets, Heading, Rows


def build_guide(design: Design, kits: Iterable[Kit]) -> list[Block]:
    blocks: list[Block] = []
    for kit in kits:
        rows = tuple((part.label, part.name, str(part.count)) for part in kit.parts)
        blocks += [Heading(kit.method, 0), Rows(("Label", "Part", "Count"), rows)]
        blocks.append(Bullets(tuple(step.text for step in kit.steps), numbered=True))
    return blocks
