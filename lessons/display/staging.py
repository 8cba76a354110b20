"""Gives every frame of a panel its scene, drawing as few plots as their looks allow."""

from collections import defaultdict
from itertools import chain, zip_longest

import holoviews as hv

from lessons.display.scene import Scene, Stores, is_swappable
from lessons.display.view import View

MAX_SCENES = 60


def stage(views: list[View], stores: Stores) -> None:
    alike = defaultdict(list)
    for view in views:
        alike[view.form.look].append(view)
    _check_scene_count(sum(1 if is_swappable(v[0]) else len(v) for v in alike.values()))
    # A key keeps its colour in a frame that lacks other keys, or lists them in another order.
    keys = zip_longest(*(own[0].form.keys for own in alike.values()), fillvalue=())
    orders = [list(dict.fromkeys(chain(*by_look))) for by_look in keys]
    count = 0
    for waiting in alike.values():
        while waiting:
            count += 1
            _check_scene_count(count)
            # An empty element does not tell whether its axes hold numbers, dates or categories.
            scene = Scene(next(filter(_is_filled, waiting), waiting[0]), stores, orders)
            waiting = [view for view in waiting if not scene.show(view)]


def _is_filled(view: View) -> bool:
    return all(len(element) for element in view.elements if isinstance(element, hv.Dataset))


def _check_scene_count(count: int) -> None:
    if count > MAX_SCENES:
        raise ValueError(
            f"At least {count} frames of this figure need a plot of their own, and the limit is "
            f"{MAX_SCENES}. Frames share a plot when they have the same layers and styles, no "
            "hooks, and simple elements such as Curve, Histogram, Scatter or Image. Keep the "
            "style fixed, or use fewer frames."
        )
