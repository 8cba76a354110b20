"""Joins the axes that are one axis, over all frames and panels, and gives them their limits."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import holoviews as hv
import numpy as np

from lessons.display.columns import Column, columns_in
from lessons.display.layer import LOG_FLOOR
from lessons.display.scene import Axis, Scene
from lessons.display.view import View
from lessons.language import tr

# A frame this many times as tall as the median frame, and as the opening one, is cut off.
SPIKE = 2.5
_CAN_SPIKE = {hv.Curve, hv.Area, hv.Histogram}
_NEVER_CUT = {hv.Image, hv.QuadMesh, hv.Bars}
_LOG_PADDING = 0.05


@dataclass
class Run:
    """Views of one scene and form that are on the same axis."""

    scene: Scene
    axis: Axis
    views: list[View]

    def columns(self, view: View) -> Iterator[Column]:
        for layer, state in zip(self.scene.layers, view.states, strict=False):
            for name in layer.coordinates[self.axis.name] if layer.leaf.sets_axes else ():
                yield from columns_in(state.data.get(name))


def set_limits(views: list[View], openings: set[View]) -> None:
    """`openings` are the views that the figure starts at."""
    alike = defaultdict(list)
    for view in views:
        assert view.scene
        setting = view.setting if view.form.is_framewise and view.key else None
        alike[view.scene, view.form, setting].append(view)
    joined = defaultdict(list)
    for (scene, form, setting), members in alike.items():
        panel = members[0].panel
        for axis in scene.axes:
            is_shared = panel.shares_axes and axis.dimensions and not form.is_axiswise
            identity = axis.name, axis.dimensions, axis.kind, None if is_shared else panel
            joined[identity, form.asked[axis.index], setting].append(Run(scene, axis, members))
    links: dict[object, int] = {}
    for (identity, asked, setting), runs in joined.items():
        low, high = _limits(runs, asked, openings)
        for run in runs:
            limits = (high, low) if run.axis.is_inverted else (low, high)
            link = links.setdefault(
                (identity, run.axis.is_inverted, setting is None and limits), len(links)
            )
            for view in run.views:
                view.limits[run.axis.name], view.links[run.axis.name] = limits, link
            # float32 would show on a narrow axis far from 0, and underflow on a logarithmic one.
            if run.axis.is_log or max(abs(low), abs(high)) > 100 * abs(high - low):
                for column in (c for view in run.views for c in run.columns(view)):
                    column.needs_float64 = True


def _limits(
    runs: list[Run], asked: tuple[float | None, ...], openings: set[View]
) -> tuple[float, float]:
    axis = runs[0].axis
    low, high = (None if axis.is_log and end is not None and end <= 0 else end for end in asked)
    have_layers = all(run.scene.layers for run in runs)
    if have_layers and low is not None and high is not None and low != high:
        return low, high
    ends = np.array(
        [run.scene.ends(v, run.axis) for run in runs for v in run.scene.distinct(run.views)],
        dtype=float,
    )
    own = float(np.fmin.reduce(ends[:, 0])), float(np.fmax.reduce(ends[:, 1]))
    if not have_layers:
        return own
    if axis.is_log and not own[0] > 0:
        own = _positive_part(runs)
    elif not np.isfinite(own).all():
        own = 0.0, 1.0
    elif not axis.is_log and all(map(_can_spike, runs)):
        own = _without_spikes(runs, own, asked, openings)
    low, high = own[0] if low is None else low, own[1] if high is None else high
    margin = (abs(low) / 10 or 0.5) * (low == high)
    return low - margin, high + margin


def _positive_part(runs: list[Run]) -> tuple[float, float]:
    """HoloViews would start at 0.01, whatever the data."""
    columns = {column for run in runs for view in run.views for column in run.columns(view)}
    values = np.concatenate([[], *(column.values for column in columns)], axis=None)
    values = values[np.isfinite(values) & (values > LOG_FLOOR)]
    if not len(values):
        return 1.0, 10.0
    low, high = np.log10([values.min(), values.max()])
    padding = _LOG_PADDING * (high - low)
    return float(10 ** (low - max(padding, 0.3))), float(10 ** (high + max(padding, 0.05)))


def _can_spike(run: Run) -> bool:
    kinds = {traits.kind for traits in run.scene.form.elements}
    return bool(run.axis.index and kinds & _CAN_SPIKE and not kinds & _NEVER_CUT)


def _without_spikes(
    runs: list[Run],
    limits: tuple[float, float],
    asked: tuple[float | None, ...],
    openings: set[View],
) -> tuple[float, float]:
    """The limits drawn in, with the same share of padding, and a note on each frame they cut."""
    reach: defaultdict[object, dict[View, tuple[float, float]]] = defaultdict(dict)
    for run in runs:
        has_bars = any(traits.kind is hv.Histogram for traits in run.scene.form.elements)
        for view in run.views:
            ends = [end for c in run.columns(view) if c.low <= c.high for end in (c.low, c.high)]
            if has_bars:
                ends.append(0.0)
            if ends:
                reach[view.panel][view] = min(ends), max(ends)
    if not reach:
        return limits
    kept = np.array([_kept(frames, openings) for frames in reach.values()])
    spans = np.array([span for frames in reach.values() for span in frames.values()])
    least, most = spans[:, 0].min(), spans[:, 1].max()
    bottom = kept[:, 0].min() if asked[0] is None else least
    top = kept[:, 1].max() if asked[1] is None else most
    if (bottom, top) == (least, most):
        return limits
    shrink = (top - bottom) / (most - least)
    low = bottom - shrink * (least - limits[0]) if limits[0] else 0.0
    high = top + shrink * (limits[1] - most) if limits[1] else 0.0
    for view, span in (item for frames in reach.values() for item in frames.items()):
        if span[0] < low or span[1] > high:
            value = span[1] if span[1] > high else span[0]
            view.note = tr("off the scale: reaches {value}").format(value=f"{value:.3g}")
    return float(low), float(high)


def _kept(frames: dict[View, tuple[float, float]], openings: set[View]) -> tuple[float, float]:
    """The lowest and the highest point of one panel's frames that are no spikes."""
    lows, highs = np.array(list(frames.values())).T
    opening = [frames[view][1] - frames[view][0] for view in openings if view in frames]
    room = SPIKE * max([np.median(highs - lows), *opening]) or np.inf
    # From the highest of the frames' lowest points, so that no frame leaves the view altogether.
    return lows[lows >= highs.min() - room].min(), highs[highs <= lows.max() + room].max()
