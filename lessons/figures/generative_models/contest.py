"""Mixtures against Parzen estimates, by held-out log-likelihood."""

from dataclasses import dataclass, replace
from functools import cache

import holoviews as hv
import numpy as np

from lessons.display import draw_again
from lessons.figures import colors
from lessons.figures.generative_models import em
from lessons.figures.generative_models.bumps import parzen_log_likelihoods
from lessons.figures.generative_models.truths import CLUSTERS, SPIRAL
from lessons.figures.layers import curve, dots, hline
from lessons.figures.plane import PLANE, scatter
from lessons.figures.sliders import control, figure, frame, holomap
from lessons.figures.source import DRAWS, draw_control

TRUTHS = {
    "clusters, d = 2": CLUSTERS,
    "spiral, d = 2": SPIRAL,
    "spiral, d = 10": replace(SPIRAL, d=10),
}
COMPONENTS = np.array([1, 2, 3, 5, 8])
WIDTHS = np.array([0.05, 0.08, 0.125, 0.2, 0.3, 0.45, 0.6, 0.8, 1.25])
TEST_SIZE = 400


@dataclass(frozen=True)
class Contest:
    """Mean log-likelihoods, with a row for each data set."""

    data_sets: np.ndarray
    training: np.ndarray  # of the mixtures, with a column for each of COMPONENTS
    mixture: np.ndarray  # the same, held out
    parzen: np.ndarray  # held out, with a column for each of WIDTHS
    truth: float


@cache
def contest(name: str, N: int) -> Contest:
    """Fit every model to each draw, and judge them all on one test set."""
    truth = TRUTHS[name]
    test = truth.rvs(TEST_SIZE, seed=0)
    data_sets = np.array([truth.rvs(N, seed=draw) for draw in DRAWS])
    fits = [em.fit(data_sets, C, floor=0.001) for C in COMPONENTS]
    return Contest(
        data_sets,
        training=np.transpose([fit.logpdf(data_sets).mean(axis=-1) for fit in fits]),
        mixture=np.transpose([fit.logpdf(test).mean(axis=-1) for fit in fits]),
        parzen=np.array([parzen_log_likelihoods(samples, test, WIDTHS) for samples in data_sets]),
        truth=truth.logpdf(test).mean(),
    )


def held_out() -> hv.Layout:
    """The held-out log-likelihood of mixtures against C, and of Parzen estimates against h."""
    by_count, by_width = ("components C", "mean of ln p̂"), ("h", "mean of ln p̂")

    def limits(name: str) -> tuple[float, float]:
        return (-3.5, -1.2) if TRUTHS[name].d == 2 else (-18, -11)

    def draw_samples(name: str, N: int, draw: int) -> hv.Overlay:
        return frame(
            scatter(contest(name, N).data_sets[draw - 1], "samples", colors.SAMPLES, PLANE, size=3),
            title="Training samples",
            xlim=(-2.6, 2.6),
            ylim=(-2.6, 2.6),
            data_aspect=1,
        )

    def draw_mixtures(name: str, N: int, draw: int) -> hv.Overlay:
        result = contest(name, N)
        held, training = result.mixture[draw - 1], result.training[draw - 1]
        return frame(
            curve(COMPONENTS, held, "mixture, held-out", colors.MODEL, by_count, line_width=4),
            curve(
                COMPONENTS,
                training,
                "mixture, training",
                colors.GROUPS[0],
                by_count,
                line_dash="dotted",
            ),
            hline(result.truth, "truth, held-out", colors.TRUTH),
            dots(COMPONENTS[held.argmax()], held.max(), "", colors.MODEL, by_count, size=11),
            title=f"C = {COMPONENTS[held.argmax()]}: {held.max():.2f}",
            xlim=(0.5, 8.5),
            ylim=limits(name),
            xticks=(1, 2, 3, 5, 8),
        )

    def draw_parzen(name: str, N: int, draw: int) -> hv.Overlay:
        result = contest(name, N)
        held = result.parzen[draw - 1]
        return frame(
            curve(WIDTHS, held, "Parzen, held-out", colors.PARZEN, by_width),
            hline(result.truth, "truth, held-out", colors.TRUTH),
            dots(WIDTHS[held.argmax()], held.max(), "", colors.PARZEN, by_width, size=11),
            title=f"h = {WIDTHS[held.argmax()]}: {held.max():.2f}",
            logx=True,
            xlim=(0.04, 1.5),
            ylim=limits(name),
            xticks=(0.1, 0.3, 1),
        )

    controls = (
        control("truth", TRUTHS, "clusters, d = 2"),
        control("N", [50, 150, 300], 150),
        draw_control(),
    )
    panels = figure(
        *(holomap(draw, *controls) for draw in (draw_samples, draw_mixtures, draw_parzen)),
        description="Training samples, and the held-out log-likelihood of mixtures and of Parzen "
        "estimates. They are about equal on three clusters. Parzen wins on a spiral in the plane, "
        "and loses when eight coordinates of noise are added.",
    )
    return draw_again(panels, "draw", traces=["mixture, held-out", "Parzen, held-out"])
