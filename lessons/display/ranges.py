"""The one rule for ranges: a dimension has one range and one colour scale in the whole figure.

As in HoloViews, elements of one type pool their values, by the labels of their dimensions. Only
`framewise`, `axiswise` and `shared_axes=False` make smaller pools. HoloViews computes each pool's
ranges. The quick path only spares it the elements that hold no least or greatest value.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

import holoviews as hv
import numpy as np

from lessons.display.arrays import LINES, Arrays
from lessons.display.internals.objects import without_pandas
from lessons.display.internals.plots import Ranges, ranges_of
from lessons.display.options import Traits
from lessons.display.view import Form, View, stands_apart


class Pool:
    def __init__(self, arrays: Arrays, known: dict[object, Ranges]) -> None:
        self._arrays = arrays
        self._known = known  # most pools have a twin, with the same members
        self.members: defaultdict[Traits, dict[int, hv.Element]] = defaultdict(dict)

    @cached_property
    def ranges(self) -> Ranges:
        key = tuple(address for members in self.members.values() for address in members)
        if key not in self._known:
            self._known[key] = self._computed()
        return self._known[key]

    def _computed(self) -> Ranges:
        percentile = max(traits.options.get("clim_percentile", False) for traits in self.members)
        elements = [
            element
            for traits, members in self.members.items()
            for element in self._witnesses(list(members.values()), traits)
        ]
        return ranges_of(elements, percentile)

    def _witnesses(self, elements: list[hv.Element], traits: Traits) -> list[hv.Element]:
        """Some of the elements, which have the same ranges as all of them."""
        options = traits.options
        if traits.kind in LINES and not options.get("apply_ranges"):
            return elements[:1]
        if options.get("clim_percentile") or any(isinstance(v, hv.dim) for v in options.values()):
            return elements
        readable = {id(each): columns for each in elements if (columns := self._columns(each))}
        plain = [element for element in elements if id(element) in readable]
        chosen = {0} if plain else set()
        for arrays in zip(*readable.values(), strict=True) if len(plain) > 1 else ():
            are_numbers = all(array.dtype.kind in "iuf" for array in arrays)
            chosen.update((_holders_of_extremes if are_numbers else _first_holders)(arrays))
        witnesses = [without_pandas(plain[i], self._arrays.of(plain[i])) for i in sorted(chosen)]
        return witnesses + [element for element in elements if id(element) not in readable]

    def _columns(self, element: hv.Element) -> list[np.ndarray]:
        if type(element) is hv.Bars:  # often of categories, so they have no quick path of their own
            return [np.asarray(element.dimension_values(d)) for d in element.dimensions()]
        return self._arrays.of(element)


def _first_holders(arrays: tuple[np.ndarray, ...]) -> Iterable[int]:
    """Of the arrays that list the same categories, the first."""
    return {tuple(array): index for index, array in reversed(list(enumerate(arrays)))}.values()


def _holders_of_extremes(arrays: tuple[np.ndarray, ...]) -> Iterator[int]:
    owners = {id(array): index for index, array in enumerate(arrays)}
    distinct = [arrays[index] for index in owners.values()]
    values = np.concatenate(distinct, axis=None, dtype=float)
    if (finite := np.isfinite(values)).any():
        ends = np.cumsum([array.size for array in distinct])
        for place in (
            np.where(finite, values, np.inf).argmin(),
            np.where(finite, values, -np.inf).argmax(),
        ):
            yield owners[id(distinct[np.searchsorted(ends, place, side="right")])]


class Pools:
    """For each view, the pool of each of its elements."""

    def __init__(self, views: list[View], arrays: Arrays) -> None:
        known: dict[object, Ranges] = {}
        by_key: defaultdict[object, Pool] = defaultdict(lambda: Pool(arrays, known))
        self._of: dict[View, tuple[tuple[Pool, ...], ...]] = {}
        alike = defaultdict(list)
        for view in views:
            setting = view.setting if view.form.is_framewise else None
            alike[view.panel, view.form, setting].append(view)
        for (_, form, _), members in alike.items():
            keys = list(_keys(members[0]))
            # Axes that have other labels or limits of their own are other axes, whatever the
            # layers' dimensions are called. Their colours still mean the same.
            pools = tuple(
                tuple(by_key[key, extra] for key in keys) for extra in (None, _axes(form))
            )
            self._of |= dict.fromkeys(members, pools)
            for position, traits in enumerate(form.elements):
                elements = {
                    id(view.elements[position]): view.elements[position] for view in members
                }
                for own in pools:
                    own[position].members[traits] |= elements

    def of_values(self, view: View) -> tuple[Pool, ...]:
        """The pools for colours, sizes and categories."""
        return self._of[view][0]

    def of_axes(self, view: View) -> tuple[Pool, ...]:
        return self._of[view][1]


def _keys(view: View) -> Iterator[object]:
    form = view.form
    all_framewise = any(traits.options.get("framewise") for traits in form.containers)
    all_apart = not view.panel.shares_axes or any(map(stands_apart, form.containers))
    for position, traits in enumerate(form.elements):
        is_framewise = all_framewise or traits.options.get("framewise")
        place = view.panel, None if form.is_one_plot else position
        yield (
            traits.kind,
            view.setting if is_framewise and view.key else None,
            place if all_apart or stands_apart(traits) else None,
        )


def _axes(form: Form) -> object:
    labels = (t.labels[:2] for t in form.elements if not issubclass(t.kind, hv.Annotation))
    limited = (any(t.limits[axis] != (None, None) for t in form.traits) for axis in (0, 1))
    return next(labels, ()), tuple(limited)
