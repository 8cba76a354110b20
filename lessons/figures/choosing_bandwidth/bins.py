"""Choosing a histogram's bins, equal or unequal."""

from functools import cache

import holoviews as hv
import numpy as np

from dists import GaussianMixture, marron_wand
from lessons.data import load
from lessons.display import draw_again
from lessons.estimators import Histogram
from lessons.estimators.rules import bayesian_blocks
from lessons.figures import colors
from lessons.figures.layers import DENSITY, bars, true_curve
from lessons.figures.sliders import control, figure, frame, holomap
from lessons.figures.source import DRAWS, draw_control
from lessons.theory import histogram

BIN_RULES = {"Sturges": "sturges", "Scott": "scott", "FD": "fd", "CV": "cv"}
NEEDLE = GaussianMixture(locs=[0, 1], scales=[1.5, 0.08], weights=[0.8, 0.2])


def bin_rules() -> hv.Layout:
    """How far do the rules for bins disagree?"""
    simulated = {
        "normal, N = 100": (marron_wand(1), 100),
        "claw, N = 10,000": (marron_wand(10), 10_000),
    }
    real = {
        "Old Faithful": load("old_faithful")["duration_min"].to_numpy(),
        "coal gaps": load("coal_gaps")["gap_days"].to_numpy(),
    }
    real_axes = {
        "Old Faithful": ("duration (min)", "density (per min)"),
        "coal gaps": ("gap (days)", "density (per day)"),
    }
    x, count_axes = np.linspace(-3, 3, 301), ("rule", "number of bins")
    truths = {name: true_curve(x, truth.pdf(x)) for name, (truth, _) in simulated.items()}

    @cache
    def by_rule(name: str, draw: int) -> dict[str, Histogram]:
        if name in real and draw > 1:
            return by_rule(name, 1)
        samples = (
            real[name] if name in real else simulated[name][0].rvs(simulated[name][1], 5 + draw)
        )
        return {label: Histogram(samples, h=rule) for label, rule in BIN_RULES.items()}

    @cache
    def tallest(name: str) -> tuple[float, int]:
        """The tallest bar and the most bins, over all rules and draws."""
        every = [made for draw in DRAWS for made in by_rule(name, draw).values()]
        return max(made.density.max() for made in every), max(len(made.counts) for made in every)

    def draw_histogram(rule: str, name: str, draw: int) -> hv.Overlay:
        chosen, known = by_rule(name, draw)[rule], [truths[name]] if name in truths else []
        remark = "" if known else " (real data: no other draw)"
        return frame(
            bars(chosen.edges, chosen.density, axes=real_axes.get(name, DENSITY)),
            *known,
            title=f"h = {chosen.edges[1] - chosen.edges[0]:.3g}{remark}",
            xlim=(-3, 3) if known else (real[name].min(), real[name].max()),
            ylim=(0, 1.1 * tallest(name)[0]),
        )

    def draw_counts(name: str, draw: int) -> hv.Overlay:
        counts = [len(made.counts) for made in by_rule(name, draw).values()]
        edges = np.arange(len(counts) + 1) - 0.5
        return frame(
            bars(edges, counts, "", colors.SAMPLES, count_axes, line_color="white"),
            title="bins: " + ", ".join(map(str, counts)),
            xticks=tuple(enumerate(BIN_RULES)),
            ylim=(0, 1.1 * tallest(name)[1]),
        )

    data = control("data", [*simulated, *real], "normal, N = 100"), draw_control()
    panels = figure(
        holomap(draw_histogram, control("rule", BIN_RULES, "Sturges"), *data),
        holomap(draw_counts, *data),
        description="One rule's histogram, beside the number of bins that each of four rules "
        "chooses. On a large data set from the claw, Sturges' rule has too few to show its peaks.",
    )
    return draw_again(panels, "draw", traces=[])


def blocks() -> hv.Layout:
    """What does the penalty for each bin do?"""
    data_sets = {draw: NEEDLE.rvs(1000, seed=5 + draw) for draw in DRAWS}
    x = np.union1d(np.linspace(-7, 7, 141), np.linspace(0.7, 1.3, 61))
    truth = true_curve(x, NEEDLE.pdf(x))

    def scored(name: str, counted: Histogram) -> hv.Overlay:
        error = histogram.ise(NEEDLE, counted.edges, counted.density)
        return frame(
            bars(counted.edges, counted.density),
            truth,
            title=f"{name}: {len(counted.counts)} bins, ISE {error:.3f}",
            xlim=(-3.5, 3.5),
            ylim=(0, 1.4),
        )

    def draw_blocks(penalty: float, draw: int) -> hv.Overlay:
        samples = data_sets[draw]
        return scored("blocks", Histogram(samples, bins=bayesian_blocks(samples, penalty)))

    def draw_equal(draw: int) -> hv.Overlay:
        return scored("FD", Histogram(data_sets[draw], h="fd"))

    draws = draw_control()
    panels = figure(
        holomap(draw_blocks, control("penalty", [1, 6, 50], 1), draws),
        holomap(draw_equal, draws),
        description="Bayesian blocks beside equal bins, for a narrow peak on a broad one. The "
        "blocks are narrow at the narrow peak and wide elsewhere; equal bins make it too low.",
    )
    return draw_again(panels, "draw", traces=[])
