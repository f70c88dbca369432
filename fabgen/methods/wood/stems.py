"""A file name for each face."""

from collections.abc import Iterable
from itertools import count

from fabgen.methods import file_stem
from fabgen.parts.workface import Workface


def stems_of(faces: Iterable[Workface]) -> dict[Workface, str]:
    """Names that differ only in case or punctuation are told apart by a number."""
    taken: dict[str, Workface] = {}
    for face in faces:
        stem = file_stem(face.name)
        choices = (stem if n == 1 else f"{stem}_{n}" for n in count(1))
        taken[next(choice for choice in choices if choice not in taken)] = face
    return {face: stem for stem, face in taken.items()}
