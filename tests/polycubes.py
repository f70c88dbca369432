"""Cube puzzles worked out by other means than fabgen's, to check its answers against."""

from collections import Counter
from functools import cache
from itertools import permutations, product
from math import factorial, prod

import numpy as np

_SIGNED = [
    np.eye(3, dtype=int)[list(axes)] * signs
    for axes in permutations(range(3))
    for signs in product((1, -1), repeat=3)
]
ROTATIONS = [matrix for matrix in _SIGNED if np.linalg.det(matrix) > 0]
STEPS = [tuple(map(int, way * row)) for row in np.eye(3, dtype=int) for way in (1, -1)]

PENTOMINOES = [
    *(".oo/oo./.o.", "ooooo", "oooo/o...", "ooo./..oo", "ooo/oo.", "ooo/.o./.o."),
    *("o.o/ooo", "o../o../ooo", "o../oo./.oo", ".o./ooo/.o.", "oooo/.o..", "oo./.o./.oo"),
]


def box(*sides):
    return list(product(*map(range, sides)))


@cache
def moved(cell, step, times=1):
    return tuple(v + times * s for v, s in zip(cell, step, strict=True))


def poses(piece, chequered=False):
    """Each way round, as a set of cells, each with its parity as typed if that matters."""
    found = set()
    for matrix in ROTATIONS:
        cells = np.array(piece) @ matrix
        cells = map(tuple, (cells - cells.min(axis=0)).tolist())
        found.add(frozenset(zip(cells, (sum(c) % 2 * chequered for c in piece), strict=True)))
    return frozenset(found)


def count_with_xcover(pieces, target, chequered=False):
    """The packings, before symmetry. Like pieces are not told apart."""
    import xcover

    inside, kinds = set(target), [poses(piece, chequered) for piece in pieces]
    hidden = {cell for cell in target if all(moved(cell, step) in inside for step in STEPS)}
    corners = box(*(np.max(target, axis=0) + 1))
    lies = [
        (number, [(moved(cell, corner), tone) for cell, tone in pose])
        for number, kind in enumerate(kinds)
        for pose in kind
        for corner in corners
        if all(moved(cell, corner) in inside for cell, _ in pose)
    ]
    total = 0
    for first in (0, 1) if chequered else (None,):
        rows = [
            [number, *(cell for cell, _ in lie)]
            for number, lie in lies
            if first is None or all(c in hidden or (sum(c) + first) % 2 == t for c, t in lie)
        ]
        items = [*range(len(pieces)), *target]
        if {item for row in rows for item in row} == set(items):
            total += sum(1 for _ in xcover.covers(rows, primary=items))
    return total // prod(map(factorial, Counter(kinds).values()))


def random_dissection(rng, target, count):
    """Pieces grown from random cells until they meet."""
    owner = {cell: number for number, cell in enumerate(rng.sample(target, count))}
    while len(owner) < len(target):
        cell = rng.choice(list(owner))
        if (near := moved(cell, rng.choice(STEPS))) in target:
            owner.setdefault(near, owner[cell])
    return [[list(c) for c in target if owner[c] == number] for number in range(count)]


def assert_packs(pieces, placements, target):
    assert sorted(tuple(cell) for cells in placements for cell in cells) == sorted(target)
    assert list(map(poses, placements)) == list(map(poses, pieces))


def assert_goes_together(placements, moves):
    """Undo the moves a cube at a time: nothing may collide, and all must end up apart."""
    where = [set(map(tuple, cells)) for cells in placements]
    heaps = [set(range(len(where)))]
    for move in reversed(moves):
        (heap,) = [heap for heap in heaps if set(move.pieces) < heap]
        rest = heap - set(move.pieces)
        for far in range(1, (move.distance or 20) + 1):
            there = {p: {moved(c, move.direction, -far) for c in where[p]} for p in move.pieces}
            assert all(cells.isdisjoint(where[p]) for cells in there.values() for p in rest)
        if move.distance:
            where = [there.get(p, cells) for p, cells in enumerate(where)]
        else:
            heaps = [*(other for other in heaps if other != heap), rest, set(move.pieces)]
    assert len(heaps) == len(where)


#: Outward and up, for the top, front, right, back, left and bottom as the manual's net has them.
FACES = [
    *(((0, 0, 1), (0, 1, 0)), ((0, -1, 0), (0, 0, 1)), ((1, 0, 0), (0, 0, 1))),
    *(((0, 1, 0), (0, 0, 1)), ((-1, 0, 0), (0, 0, 1)), ((0, 0, -1), (0, -1, 0))),
]


@cache
def turned(vector, number):
    return tuple((np.array(vector) @ ROTATIONS[number]).tolist())


@cache
def _edge(face, letter):
    """The middle of an edge of a face, in half cubes from the cube's centre."""
    normal, up = map(np.array, FACES[face])
    way = {"n": up, "s": -up, "e": np.cross(up, normal), "w": np.cross(normal, up)}[letter]
    return tuple((normal + way).tolist())


def stripes_shown(text, corner, turn):
    """The stripes on the outside, from point to point, of a cube centred on ``corner``."""
    faces = [(face, text.split()[face]) for face in _outer_faces(corner, turn)]
    if any(typed == "-" for _, typed in faces):
        return None
    return frozenset(
        tuple(moved(corner, turned(_edge(face, end), turn)) for end in stripe)
        for face, typed in faces
        for stripe in typed.split("+")
    )


@cache
def _outer_faces(corner, turn):
    return [i for i, (normal, _) in enumerate(FACES) if np.dot(turned(normal, turn), corner) > 0]


def loop_lengths(stripes):
    """None if there is a loose end."""
    ahead, lengths = dict(stripes), []
    if len(ahead) < len(stripes) or set(ahead) != set(ahead.values()):
        return None
    while ahead:
        point, length = next(iter(ahead)), 0
        while point in ahead:
            point, length = ahead.pop(point), length + 1
        lengths.append(length)
    return lengths


CORNERS = [(x, y, z) for z, y, x in product((-1, 1), repeat=3)]
UNTURNED = next(i for i, matrix in enumerate(ROTATIONS) if (matrix == np.eye(3)).all())


def single_loops(cubes):
    """Every look of the assembled cubes that has one loop, in all 24 ways of holding it."""
    options = {corner: [] for corner in CORNERS}
    for (number, text), corner, turn in product(enumerate(cubes), CORNERS, range(24)):
        if shown := stripes_shown(text, corner, turn):
            flow = Counter(start for start, _ in shown)
            flow.subtract(end for _, end in shown)
            ends = {point: way for point, way in flow.items() if way}
            if all(0 in point for point in ends) and (number == 0) == (corner == CORNERS[0]):
                options[corner].append((number, shown, ends))

    def search(done, used, stripes, loose):
        if done == len(CORNERS):
            yield from [stripes] if loop_lengths(stripes) == [len(stripes)] else []
            return
        corner, later = CORNERS[done], tuple(CORNERS[done + 1 :])
        due = [point for point in loose if not _touches(point, later)]
        for number, shown, ends in options[corner]:
            if number not in used and all(ends.get(p) == -loose[p] for p in due):
                left = {p: w for p in loose | ends if (w := loose.get(p, 0) + ends.get(p, 0))}
                if all(_touches(point, later) for point in left):
                    yield from search(done + 1, used | {number}, stripes | shown, left)

    return {
        frozenset((turned(a, turn), turned(b, turn)) for a, b in stripes)
        for stripes in search(0, frozenset(), frozenset(), {})
        for turn in range(24)
    }


@cache
def _touches(point, corners):
    return any(max(map(abs, moved(point, corner, -1))) <= 1 for corner in corners)


@cache
def _ways_up(letters):
    return [
        {turned(normal, turn): letter for (normal, _), letter in zip(FACES, letters, strict=True)}
        for turn in range(24)
    ]


def shows_key(letters, place, key):
    """Whether a puzzle cube can lie at this place, from (0, 0, 0) to (2, 2, 2)."""
    outer = {
        normal: letter
        for (normal, _), letter in zip(FACES, key, strict=True)
        if not set(moved(place, normal)) <= {0, 1, 2}
    }
    return any(outer.items() <= way.items() for way in _ways_up(letters))
