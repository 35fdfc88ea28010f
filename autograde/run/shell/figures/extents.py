"""The boxes around things, with the same arithmetic and fewer calls into NumPy."""

from collections.abc import Sequence
from functools import lru_cache, wraps
from typing import Any

import numpy as np
from matplotlib.path import Path
from matplotlib.transforms import Bbox, BboxBase

MOST_VERTICES = 40  # a circle has 26


def join_boxes_at_once() -> None:
    union = BboxBase.union

    @wraps(union)
    def union_at_once(bboxes: Sequence[BboxBase]) -> Bbox:
        if not len(bboxes):
            return union(bboxes)
        corners = np.concatenate([each.get_points() for each in bboxes])
        return Bbox((corners.min(axis=0), corners.max(axis=0)))

    BboxBase.union = staticmethod(union_at_once)  # type: ignore[method-assign]


def remember_extents() -> None:
    get_extents = Path.get_extents

    @lru_cache(1000)
    def extents_of(vertices: bytes, codes: bytes) -> Bbox:
        """Markers and frames come again and again."""
        path = Path(np.frombuffer(vertices).reshape(-1, 2))
        path.codes = np.frombuffer(codes, Path.code_type)
        return get_extents(path)

    @wraps(get_extents)
    def recall(self: Path, transform: Any = None, **kwargs: Any) -> Bbox:
        if kwargs or self.codes is None or len(self) > MOST_VERTICES:
            return get_extents(self, transform, **kwargs)
        path = self if transform is None else transform.transform_path(self)
        vertices, codes = np.asarray(path.vertices, float), np.asarray(path.codes, Path.code_type)
        return extents_of(vertices.tobytes(), codes.tobytes()).frozen()

    Path.get_extents = recall  # type: ignore[method-assign]
