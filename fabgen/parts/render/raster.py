"""Triangles to pixels, with a depth buffer in numpy."""

import numpy as np

#: A pixel holds its nearness above these bits and its triangle in them, so the greatest wins.
_INDEX_BITS = 26
_STEPS_TO_A_PIXEL = 256
#: Pixels are filled in batches of about this many, which stay in the processor's cache.
_BATCH = 200_000


def planes(corners: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each triangle on screen, a, b and c such that ax + by + c has ``values`` at its corners.

    x and y count whole pixels, whose centres lie half a pixel further on.
    """
    (x1, y1), (x2, y2) = ((corners[:, i, :2] - corners[:, 0, :2]).T for i in (1, 2))
    v1, v2 = values[:, 1] - values[:, 0], values[:, 2] - values[:, 0]
    area = x1 * y2 - x2 * y1
    area = np.where(np.abs(area) < 1e-9, np.inf, area)
    a, b = (v1 * y2 - v2 * y1) / area, (v2 * x1 - v1 * x2) / area
    c = values[:, 0] - a * (corners[:, 0, 0] - 0.5) - b * (corners[:, 0, 1] - 0.5)
    return np.stack([a, b, c])


def rasterise(corners: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """At each pixel, the nearest of these triangles, counted from 1. It is 0 where none lies."""
    width, height = size
    nearest = np.zeros(width * height, dtype=np.int64)
    if len(corners):
        triangle, row, left, length = _spans(corners, size)
        nearness = (corners[..., 2] - corners[..., 2].min() + 16) * _STEPS_TO_A_PIXEL
        a, b, c = planes(corners, nearness)[:, triangle]
        first, start = a * left + b * row + c, row * width + left
        ends = np.cumsum(length)
        cuts = np.searchsorted(ends, np.arange(_BATCH, int(length.sum()), _BATCH))
        for batch in map(slice, [0, *cuts], [*cuts, len(length)]):
            counts = length[batch]
            along = _counting(counts)
            keys = np.repeat(a[batch], counts) * along + np.repeat(first[batch], counts)
            keys = keys.astype(np.int64) << _INDEX_BITS
            keys += np.repeat(triangle[batch] + 1, counts)
            np.maximum.at(nearest, np.repeat(start[batch], counts) + along, keys)
    nearest &= (1 << _INDEX_BITS) - 1
    return nearest.reshape(height, width)


def _counting(counts: np.ndarray) -> np.ndarray:
    """
    >>> _counting(np.array([2, 3])).tolist()
    [0, 1, 0, 1, 2]
    """
    return np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)


def _spans(corners: np.ndarray, size: tuple[int, int]) -> tuple[np.ndarray, ...]:
    """Each run of pixels that a triangle covers: the triangle, its row, its start, its length."""
    order = np.argsort(corners[..., 1], axis=1)
    x, y = (np.take_along_axis(corners[..., i], order, axis=1).T - 0.5 for i in (0, 1))
    top, bottom = (np.clip(np.ceil(y[i]), 0, size[1]).astype(np.int64) for i in (0, 2))
    triangle = np.repeat(np.arange(len(corners)), bottom - top)
    row = top[triangle] + _counting(bottom - top)

    def crossing(i: int, j: int) -> np.ndarray:
        slope = (x[j] - x[i]) / np.maximum(y[j] - y[i], 1e-9)
        return x[i][triangle] + slope[triangle] * (row - y[i][triangle])

    long, short = crossing(0, 2), np.where(row < y[1][triangle], crossing(0, 1), crossing(1, 2))
    left, right = (
        np.clip(np.ceil(side), 0, size[0]).astype(np.int64)
        for side in (np.minimum(long, short), np.maximum(long, short))
    )
    keep = np.flatnonzero(right > left)
    return triangle[keep], row[keep], left[keep], (right - left)[keep]


def blurred(image: np.ndarray, radius: int) -> np.ndarray:
    """A triangular blur, summed term by term so that values of any magnitude stay exact."""
    for _ in range(2):
        for _ in range(2):
            padded = np.concatenate(
                [image[:1].repeat(radius, 0), image, image[-1:].repeat(radius, 0)]
            )
            total = padded[: len(image)].copy()
            for shift in range(1, 2 * radius + 1):
                total += padded[shift : shift + len(image)]
            image = total / (2 * radius + 1)
        image = np.ascontiguousarray(image.T)
    return image
