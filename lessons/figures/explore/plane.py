"""`explore` for two columns: one estimate at a time, as shades under the points."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import holoviews as hv
import numpy as np
from numpy.typing import ArrayLike

from lessons.display.internals.objects import palette
from lessons.estimators import KNN, Histogram, Parzen, select_bandwidth
from lessons.estimators.arrays import Array
from lessons.estimators.inputs import as_sample
from lessons.estimators.rules import Recording
from lessons.estimators.sample import Sample
from lessons.figures import colors, plane
from lessons.figures.explore import findings
from lessons.figures.explore.quantity import Axis, Quantity
from lessons.figures.explore.rows import pooled, rows_of, written_out
from lessons.figures.explore.spread import even_offsets, spread_in_plane
from lessons.figures.explore.survey import ALL, LOG, MAIN, Survey, edges_over, short
from lessons.figures.explore.table import Table
from lessons.figures.layers import dots, heat
from lessons.figures.sliders import control, frame, holomap
from lessons.figures.tally import Range, Tally

FACTORS = (0.35, 0.5, 0.7, 1, 1.4, 2, 2.8)
MOST_DOTS = 400
MOST_NEIGHBOURS = 100  # at the default: the noise is then 10%, and the time grows with k
MOST_ROWS = 100_000  # of a frequency table, for k-NN: a search among uneven counts is slow
PIXELS = 60
CELLS_IN_H = 2  # for pooling; the narrowest bumps then lose 1% of their width
PALEST = 0.1  # of the colour scale: the shade that nine dots in ten should at least lie on

Part = tuple[bool, bool]  # whether the rows' x and their y lie on a pile
Shades = tuple[list[Array], Array, str]  # the pixels' centres, the density, and the setting


def plane_panels(table: Table) -> tuple[list[hv.HoloMap], list[str]]:
    """The one panel, and what to say above it."""
    whole = Plane.of(table.sample, table.quantities)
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


def _findings(whole: "Plane", opening: "PlaneView", lost: int) -> list[str]:
    said = [(survey.quantity.name, findings.on_recording(survey)) for survey in whole.surveys]
    found = [f"{name}: {', '.join(words)}" for name, words in said if words]
    found += [findings.far_text(opening.far)] * bool(opening.far)
    found += [f"the log scale leaves out {lost:,} at 0 or below"] * bool(lost)
    return found + [f"the dots show about {MOST_DOTS}"] * (whole.sample.n > MOST_DOTS)


@dataclass(frozen=True, eq=False)
class Plane:
    sample: Sample
    surveys: list[Survey]
    recorded: Sample  # for the dots: the sample, unless that had to be spread
    share: float = 1.0  # of all the observations

    @classmethod
    def of(cls, sample: Sample, quantities: list[Quantity]) -> "Plane":
        tallies = (Tally.of(values, sample.weights) for values in sample.points.T)
        return cls(sample, list(map(Survey, quantities, tallies)), sample)

    def of_logarithms(self) -> "Plane | None":
        """Of the skewed columns, if any. Steps are uneven there, so the values are spread first."""
        skewed = [survey.is_skewed for survey in self.surveys]
        is_positive = self.sample.points[:, skewed].min(axis=1, initial=np.inf) > 0
        if not any(skewed) or not is_positive.any():
            return None
        kept = rows_of(self.sample, is_positive)
        if not np.ptp(kept.points, axis=0).all():
            return None

        def logarithms(sample: Sample) -> Sample:
            points = np.array(sample.points)
            points[:, skewed] = np.log10(np.abs(points[:, skewed]))
            return as_sample(points, counts=sample.weights)

        steps = [s.recording if s.is_skewed else Recording() for s in self.surveys]
        quantities = [
            Quantity(f"log₁₀ of {Axis(s.quantity).label}") if s.is_skewed else s.quantity
            for s in self.surveys
        ]
        logs = Plane.of(logarithms(spread_in_plane(kept, steps)), quantities)
        return replace(logs, recorded=logarithms(kept), share=kept.size / self.sample.size)

    @cached_property
    def h(self) -> Array:
        """A few different values keep their own bumps, as they do in one column."""
        few = [survey.is_discrete for survey in self.surveys]
        halves = np.array([survey.step / 2 for survey in self.surveys])
        return halves if all(few) else np.where(few, halves, select_bandwidth(self.sample))

    @cached_property
    def parts(self) -> dict[Part, Sample]:
        on_x, on_y = map(Survey.on_a_pile, self.surveys, self.sample.points.T)
        kinds = product((False, True), repeat=2)
        rows = {(x, y): (on_x == x) & (on_y == y) for x, y in kinds}
        return {kind: rows_of(self.sample, keep) for kind, keep in rows.items() if keep.any()}

    @cached_property
    def spread(self) -> Sample:
        return self._spread(self.sample)

    def _spread(self, sample: Sample) -> Sample:
        return spread_in_plane(sample, [survey.recording for survey in self.surveys])

    @cached_property
    def scaled(self) -> Sample:
        """In units of h, or the axis with the larger numbers would decide the neighbours."""
        spread = self.spread
        if self.sample.counted:
            spread = self._spread(written_out(self.sample, MOST_ROWS))
        # Ties with no step would make poles, and a tree would have to look at every copy.
        is_tied = [s.whole.has_ties and not s.recording.step for s in self.surveys]
        return as_sample(spread.points / self.h + even_offsets(spread.n) * is_tied)

    @cached_property
    def dots(self) -> Array:
        """Some rows at random, and the outermost, so that a rare value is seen."""
        sample, random = self.recorded, np.random.default_rng(0)
        if sample.n <= MOST_DOTS:
            return sample.points
        shares = None if sample.weights is None else sample.shares
        rows = random.choice(sample.n, MOST_DOTS, replace=False, p=shares)
        ends = [end(values) for values in sample.points.T for end in (np.argmin, np.argmax)]
        return sample.points[np.union1d(rows, ends)]


@dataclass(frozen=True, eq=False)
class PlaneView:
    plane: Plane
    name: str

    @cached_property
    def ranges(self) -> list[Range]:
        """A column that has no range of this name shows its usual one."""
        wanted = self.name, MAIN, ALL
        return [next(s.ranges[n] for n in wanted if n in s.ranges) for s in self.plane.surveys]

    @cached_property
    def h(self) -> Array:
        return np.maximum(self.plane.h, np.ptp(self.ranges, axis=1) / PIXELS)

    @cached_property
    def windows(self) -> list[Range]:
        ranges = zip(self.ranges, self.h, strict=True)
        return [(low - 2.5 * h, high + 2.5 * h) for (low, high), h in ranges]

    @cached_property
    def far(self) -> int:
        """How many observations are outside the windows."""
        sample, (lows, highs) = self.plane.sample, np.transpose(self.windows)
        is_far = ((sample.points < lows) | (sample.points > highs)).any(axis=1)
        return round(sample.size * sample.shares[is_far].sum())

    @cached_property
    def axes(self) -> list[Axis]:
        pairs = zip(self.plane.surveys, self.windows, strict=True)
        return [Axis.over(survey.quantity, *window) for survey, window in pairs]

    @cached_property
    def pixels(self) -> list[Array]:
        return [plane.pixels(window, PIXELS) for window in self.windows]

    def histogram(self, factor: float) -> Shades:
        surveys = self.plane.surveys
        widths = list(map(Survey.bin_width, surveys, 2.5 * factor * self.h))
        origins = [s.recording.edge_below(r[0]) for s, r in zip(surveys, self.ranges, strict=True)]
        edges = list(map(edges_over, self.windows, widths, origins))
        density = Histogram(self.plane.spread, bins=edges).density.T
        cells = " by ".join(map(Axis.length, self.axes, widths))
        return [(each[:-1] + each[1:]) / 2 for each in edges], density, f"cells {cells}"

    def neighbours(self, factor: float) -> Shades:
        scaled, h = self.plane.scaled, self.plane.h
        k = int(np.clip(round(factor**2 * min(scaled.n**0.5, MOST_NEIGHBOURS)), 2, scaled.n))
        density = KNN(scaled, k=k).pdf(plane.grid(*self.pixels) / h) / h.prod()
        k = round(k * self.plane.sample.size / scaled.n)
        return self.pixels, density, f"k = {k:,}, on rescaled axes"

    def parzen(self, factor: float) -> Shades:
        widths = [short(factor * h) for h in self.h]
        density = np.sum([self._smoothed(part, widths) for part in self.plane.parts], axis=0)
        return self.pixels, density, "h = " + " and ".join(map(Axis.length, self.axes, widths))

    def _smoothed(self, part: Part, widths: ArrayLike) -> Array:
        rows = self._pooled[part]
        estimate = Parzen(rows, h=self._widths(part, widths))
        return rows.size / self.plane.sample.size * estimate.pdf(plane.grid(*self.pixels))

    def _widths(self, part: Part, widths: ArrayLike) -> Array:
        """A pile is smoothed along its line only, and stays one pixel thick."""
        return np.where(part, np.ptp(self.windows, axis=1) / (2 * PIXELS), widths)

    @cached_property
    def _pooled(self) -> dict[Part, Sample]:
        cell, widest = FACTORS[0] * self.h / CELLS_IN_H, FACTORS[-1] * self.h
        parts = self.plane.parts.items()
        return {part: pooled(rows, self.windows, cell, widest) for part, rows in parts}

    @cached_property
    def _off_the_piles(self) -> Array:
        """The default estimate without the piles' ridges, which would leave all else white."""
        return self._smoothed(min(self.plane.parts, key=sum), self.h)

    @property
    def darkest(self) -> float:
        one_bump = 1 / (2 * np.pi * self.h.prod() * self.plane.sample.size)  # a view may be empty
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
        x, y = map(Axis.place, self.axes, self.plane.dots.T)
        look = {"size": 3 if len(x) > MOST_DOTS / 4 else 5, "line_alpha": 0, "fill_alpha": 0.5}
        marks = [dots(x, y, "samples", colors.SAMPLES, self.labels, **look)]
        for side, (survey, (low, high)) in enumerate(
            zip(self.plane.surveys, self.windows, strict=True)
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
        scale = self.plane.share * self.axes[0].scale * self.axes[1].scale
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
