"""`explore` for two columns: one estimate at a time, as shades under the points."""

from dataclasses import dataclass
from functools import cached_property

import holoviews as hv
import numpy as np
from numpy.typing import ArrayLike

from lessons.display.internals.objects import palette
from lessons.estimators import KNN, Histogram, Parzen
from lessons.estimators.arrays import Array
from lessons.estimators.sample import Sample
from lessons.figures import colors, plane
from lessons.figures.explore import findings
from lessons.figures.explore.pair import MOST_DOTS, Pair, Part
from lessons.figures.explore.quantity import Axis
from lessons.figures.explore.rows import pooled
from lessons.figures.explore.survey import ALL, LOG, MAIN, Survey, edges_over, short
from lessons.figures.explore.table import Table
from lessons.figures.layers import dots, heat
from lessons.figures.sliders import control, frame, holomap
from lessons.figures.tally import Range

FACTORS = (0.35, 0.5, 0.7, 1, 1.4, 2, 2.8)
MOST_NEIGHBOURS = 100  # at the default: the noise is then 10%, and the time grows with k
PIXELS = 60
CELLS_IN_H = 2  # for pooling; the narrowest bumps then lose 1% of their width
PALEST = 0.1  # of the colour scale: the shade that nine dots in ten should at least lie on

Shades = tuple[list[Array], Array, str]  # the pixels' centres, the density, and the setting


def plane_panels(table: Table) -> tuple[list[hv.HoloMap], list[str]]:
    """The one panel, and what to say above it."""
    whole = Pair.of(table.sample, table.quantities)
    names = dict.fromkeys(name for survey in whole.surveys for name in survey.ranges)
    views = {name: PlaneView(whole, name) for name in sorted(names, key=lambda n: (n != MAIN, n))}
    lost = 0
    if logs := whole.of_logarithms():
        log = {LOG: PlaneView(logs, MAIN)}
        lost = table.sample.size - logs.sample.size
        opens = not lost and any(survey.wants_log for survey in whole.surveys)
        views = log | views if opens else views | log

    def draw(estimator: str, factor: float, view: str = next(iter(views))) -> hv.Overlay:
        return views[view].frame(estimator, factor)

    controls = [control("estimator", ESTIMATORS, "Parzen"), control("width / default", FACTORS, 1)]
    controls += [control("view", views, next(iter(views)))] * (len(views) > 1)
    return [holomap(draw, *controls)], _findings(whole, next(iter(views.values())), lost)


def _findings(whole: Pair, opening: "PlaneView", lost: int) -> list[str]:
    said = [(survey.quantity.name, findings.on_recording(survey)) for survey in whole.surveys]
    found = [f"{name}: {', '.join(words)}" for name, words in said if words]
    found += [findings.far_text(opening.far)] * bool(opening.far)
    found += [f"the log scale leaves out {lost:,} at 0 or below"] * bool(lost)
    return found + [f"the dots show about {MOST_DOTS}"] * (whole.sample.n > MOST_DOTS)


@dataclass(frozen=True, eq=False)
class PlaneView:
    pair: Pair
    name: str

    @cached_property
    def ranges(self) -> list[Range]:
        """A column that has no range of this name shows its usual one."""
        wanted = self.name, MAIN, ALL
        return [next(s.ranges[n] for n in wanted if n in s.ranges) for s in self.pair.surveys]

    @cached_property
    def h(self) -> Array:
        return np.maximum(self.pair.h, np.ptp(self.ranges, axis=1) / PIXELS)

    @cached_property
    def windows(self) -> list[Range]:
        ranges = zip(self.ranges, self.h, strict=True)
        return [(low - 2.5 * h, high + 2.5 * h) for (low, high), h in ranges]

    @cached_property
    def far(self) -> int:
        """How many observations are outside the windows."""
        sample, (lows, highs) = self.pair.sample, np.transpose(self.windows)
        is_far = ((sample.points < lows) | (sample.points > highs)).any(axis=1)
        return round(sample.size * sample.shares[is_far].sum())

    @cached_property
    def axes(self) -> list[Axis]:
        pairs = zip(self.pair.surveys, self.windows, strict=True)
        return [Axis.over(survey.quantity, *window) for survey, window in pairs]

    @cached_property
    def pixels(self) -> list[Array]:
        return [plane.pixels(window, PIXELS) for window in self.windows]

    def histogram(self, factor: float) -> Shades:
        surveys = self.pair.surveys
        widths = list(map(Survey.bin_width, surveys, 2.5 * factor * self.h))
        origins = [s.recording.edge_below(r[0]) for s, r in zip(surveys, self.ranges, strict=True)]
        edges = list(map(edges_over, self.windows, widths, origins))
        density = Histogram(self.pair.spread, bins=edges).density.T
        cells = " by ".join(map(Axis.length, self.axes, widths))
        return [(each[:-1] + each[1:]) / 2 for each in edges], density, f"cells {cells}"

    def neighbours(self, factor: float) -> Shades:
        scaled, h, size = self.pair.scaled, self.pair.h, self.pair.off_the_piles.size
        k = int(np.clip(round(factor**2 * min(scaled.n**0.5, MOST_NEIGHBOURS)), 2, scaled.n))
        density = KNN(scaled, k=k).pdf(plane.grid(*self.pixels) / h) / h.prod()
        share = size / self.pair.sample.size
        setting = f"k = {round(k * size / scaled.n):,}, on rescaled axes"
        return (
            self.pixels,
            share * density,
            setting + ", without the dashed lines' rows" * (share < 1),
        )

    def parzen(self, factor: float) -> Shades:
        widths = [short(factor * h) for h in self.h]
        density = np.sum([self._smoothed(part, widths) for part in self.pair.parts], axis=0)
        return self.pixels, density, "h = " + " and ".join(map(Axis.length, self.axes, widths))

    def _smoothed(self, part: Part, widths: ArrayLike) -> Array:
        rows = self._pooled[part]
        estimate = Parzen(rows, h=self._widths(part, widths))
        return rows.size / self.pair.sample.size * estimate.pdf(plane.grid(*self.pixels))

    def _widths(self, part: Part, widths: ArrayLike) -> Array:
        """A pile is smoothed along its line only, and stays one pixel thick."""
        return np.where(part, np.ptp(self.windows, axis=1) / (2 * PIXELS), widths)

    @cached_property
    def _pooled(self) -> dict[Part, Sample]:
        cell, widest = FACTORS[0] * self.h / CELLS_IN_H, FACTORS[-1] * self.h
        parts = self.pair.parts.items()
        return {part: pooled(rows, self.windows, cell, widest) for part, rows in parts}

    @cached_property
    def _off_the_piles(self) -> Array:
        """The default estimate without the piles' ridges, which would leave all else white."""
        return self._smoothed(min(self.pair.parts, key=sum), self.h)

    @property
    def darkest(self) -> float:
        one_bump = 1 / (2 * np.pi * self.h.prod() * self.pair.sample.size)  # a view may be empty
        return 1.3 * float(max(self._off_the_piles.max(), one_bump))

    @cached_property
    def shades(self) -> tuple[str, ...]:
        """The scale's colours. They darken sooner if a sharp peak would leave the rest white."""
        heights = np.sort(self._off_the_piles, axis=None) / self.darkest
        faint = heights[np.cumsum(heights).searchsorted(heights.sum() / 10)]
        power = min(1, np.log(PALEST) / np.log(max(faint, PALEST**3)))
        places = np.round(255 * np.linspace(0, 1, 256) ** power).astype(int)
        return tuple(np.take(palette(colors.HEAT, 256), places).tolist())

    @cached_property
    def marks(self) -> list[hv.Element]:
        x, y = map(Axis.place, self.axes, self.pair.dots.T)
        look = {"size": 3 if len(x) > MOST_DOTS / 4 else 5, "line_alpha": 0, "fill_alpha": 0.5}
        marks = [dots(x, y, "samples", colors.SAMPLES, self.labels, **look)]
        for side, (survey, (low, high)) in enumerate(
            zip(self.pair.surveys, self.windows, strict=True)
        ):
            for pile in (pile for pile in survey.piles if low <= pile.value <= high):
                ends = np.array(self.windows)
                ends[side] = pile.value
                x, y = map(Axis.place, self.axes, ends)
                label = f"{survey.quantity.name}: {findings.pile_text(survey, pile)}"
                marks.append(findings.pile_line(x, y, label, self.labels))
        return marks

    @property
    def labels(self) -> tuple[str, str]:
        return self.axes[0].label, self.axes[1].label

    def frame(self, estimator: str, factor: float) -> hv.Overlay:
        centres, density, setting = ESTIMATORS[estimator](self, factor)
        scale = self.pair.share * self.axes[0].scale * self.axes[1].scale
        shades = scale * np.minimum(density, 100 * self.darkest)
        x, y = map(Axis.place, self.axes, centres)
        image = heat(x, y, shades, self.labels, clim=(0, scale * self.darkest), cmap=self.shades)
        xlim, ylim = map(tuple, map(Axis.place, self.axes, self.windows))
        title = f"{estimator}, {setting}"
        return frame(image, *self.marks, title=title, xlim=xlim, ylim=ylim, height=380)


ESTIMATORS = {
    "Histogram": PlaneView.histogram,
    "k-NN": PlaneView.neighbours,
    "Parzen": PlaneView.parzen,
}
