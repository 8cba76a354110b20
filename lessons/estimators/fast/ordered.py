"""What sorting a one-dimensional sample, once, makes quick."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from lessons.estimators.arrays import Array, Indices
from lessons.estimators.sample import Sample

_PASSES_PER_SORT = 1, 8  # measured, without weights and with them
_FAR_FROM_ZERO = 10_000  # in units of h; nearer, x + h rounds by less than 1e-12 h
FEW_TO_PLACE = 1500  # values; measured: for more, arithmetic beats a binary search
_SLOTS = 3  # measured; see `searcher`

Side = Literal["left", "right"]
Search = Callable[[Array, Side], Indices]


def in_order(sample: Sample) -> Sample:
    """The same sample, ascending."""

    def sort() -> Sample:
        values = sample.points[:, 0]
        if sample.weights is None:
            return sample.with_rows(np.sort(values)[:, None], None)
        return sample.part(slice(None) if (values[:-1] <= values[1:]).all() else values.argsort())

    return sample.recall("in order", sort)


def is_worth_sorting(sample: Sample) -> bool:
    """Ask before each pass over the sample that a sort would spare, as a sweep makes many.

    The answer is yes once the passes have cost as much as the sort.
    """
    passes = sample.memo["passes"] = sample.memo.get("passes", 0) + 1
    return "in order" in sample.memo or passes > _PASSES_PER_SORT[sample.weights is not None]


def searcher(keys: Array, count: int) -> Search:
    """`keys.searchsorted`, made quicker if it is to place so many values in all.

    A table says how many keys come before each thin slot. One comparison then places most values.
    """
    if count < max(FEW_TO_PLACE, len(keys) / 2):
        return keys.searchsorted
    # The table costs its size, and the values left unsure cost count * (keys / size)^2.
    size = _SLOTS * (count * len(keys) ** 2) ** (1 / 3)
    scale, ended = size / max(keys[-1] - keys[0], 1e-150), np.append(keys, np.inf)

    def slots(values: Array) -> Indices:
        steps = values.clip(keys[0], keys[-1])
        steps -= keys[0]
        steps *= scale
        return steps.astype(np.intp)

    table = np.bincount(slots(keys) + 1)
    table = table.cumsum(out=table).astype(np.min_scalar_type(len(keys)))  # to stay in the cache

    def search(values: Array, side: Side) -> Indices:
        comes_before = np.less if side == "left" else np.less_equal
        places = table.take(slots(values), mode="clip").astype(np.intp)  # the quickest mode
        places += comes_before(ended.take(places, mode="clip"), values)
        unsure = np.flatnonzero(comes_before(ended.take(places, mode="clip"), values))
        places.put(unsure, keys.searchsorted(values.take(unsure), side))
        return places

    return search


def pick(rng: np.random.Generator, shares: Array, size: int) -> Indices:
    """The draws of `rng.choice(len(shares), size, p=shares)`, sooner."""
    running = shares.cumsum()
    return searcher(running / running[-1], size)(rng.random(size), "right")


def share_of_first(ordered: Sample, counts: Indices) -> Array:
    """The share of the whole that the first `counts` samples hold."""
    if ordered.weights is None:
        return counts / ordered.total
    return ordered.recall("running share", lambda: np.append(0, ordered.shares.cumsum()))[counts]


def around(x: Array, steps: Array, magnitude: float) -> Array:
    """x + steps, never rounded away from x. `magnitude` is the largest x in units of h."""
    ends = x + steps
    if magnitude > _FAR_FROM_ZERO:  # sums then round coarsely, but their differences are exact
        np.nextafter(ends, x, out=ends, where=abs(ends - x) > abs(steps))
    return ends
