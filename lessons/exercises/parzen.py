"""The exercises of lesson 4, Parzen windows."""

import holoviews as hv
import numpy as np

from lessons.estimators import Parzen
from lessons.exercises.checker import ChoiceExercise, CodeExercise, Function, NumberExercise
from lessons.exercises.holomap import HoloMapExercise
from lessons.language import translatable


def _box_by_hand() -> NumberExercise:
    def box_by_hand() -> float:
        k, N, h = 3, 6, 4
        return k / (N * h)

    return NumberExercise(
        solution=box_by_hand,
        mistakes={
            4 / 24: translatable(
                "You counted 4 points. The window reaches h / 2 to each side, not h."
            ),
            4 / 48: translatable("That window runs from -4 to 4. Here h is its whole width."),
            3 / 48: translatable("The count is right, but the window's length is h, not 2h."),
            3 / 6: translatable("That is the fraction k / N. Divide by the window's length too."),
            3 / 4: translatable("That is k / h. Divide by N too."),
            3: translatable("That is the count k. Turn it into a density."),
        },
        hints=[
            translatable("Where does a window of width 4, centred on 0, begin and end?"),
            translatable("Count the points from $-2$ to $2$, and divide by $Nh$."),
        ],
        explanation=translatable(
            "The window $[-2, 2]$ holds $-1.3$, $-0.4$ and $1.9$, and just misses $-2.1$."
        ),
    )


def _epanechnikov_estimate() -> CodeExercise:
    def epanechnikov_estimate(x: np.ndarray, samples: np.ndarray, h: float) -> np.ndarray:
        u = (x[:, None] - samples) / h
        K = np.where(np.abs(u) <= 1, 0.75 * (1 - u**2), 0)
        return K.mean(axis=1) / h

    def kept_between(low: float, high: float) -> Function:
        def estimate(x: np.ndarray, samples: np.ndarray, h: float) -> np.ndarray:
            u = (x[:, None] - samples) / h
            return np.where((low <= u) & (u <= high), 0.75 * (1 - u**2), 0).mean(axis=1) / h

        return estimate

    right, rng = epanechnikov_estimate, np.random.default_rng(4)
    return CodeExercise(
        solution=right,
        cases=[
            (np.array([0.0, 1.0, 4.0]), np.array([0.0, 1.0]), 2.0),
            (np.linspace(-3, 3, 13), rng.normal(size=40), 0.7),
            (np.linspace(0, 20, 9), rng.normal(10, 3, size=9), 3.5),
        ],
        mistakes={
            kept_between(-np.inf, np.inf): translatable(
                "Your parabolas go below zero. K is 0 where |u| > 1."
            ),
            kept_between(-np.inf, 1): translatable(
                "You cut the parabola off on one side only. Test |u|, not u."
            ),
            kept_between(-0.5, 0.5): translatable(
                "That is the box's range. This kernel reaches to |u| = 1."
            ),
            lambda x, s, h: right(x, s, h) * h: translatable(
                "Your curve has area h. Did you divide by h?"
            ),
            lambda x, s, h: right(x, s, h) * len(s): translatable(
                "Your curve has area N. Did you divide by N?"
            ),
            lambda x, s, h: right(x, s, h) / 0.75: translatable(
                "Your curve has area 4/3. K needs its 3/4."
            ),
        },
        hints=[
            translatable("Start from `parzen` above: only the kernel changes."),
            translatable("`np.where(np.abs(u) <= 1, ..., 0)` cuts the parabola off."),
        ],
        explanation=translatable(
            "Each row of `u` holds the scaled distances from one $x$ to all the samples. The "
            "mean along the row divides by $N$, and the last step divides by $h$."
        ),
    )


def _hypercube_estimate() -> CodeExercise:
    def hypercube_estimate(x: np.ndarray, samples: np.ndarray, h: float) -> float:
        N, d = samples.shape
        inside = np.all(np.abs(x - samples) <= h / 2, axis=1)
        return inside.sum() / (N * h**d)

    def any_axis(x: np.ndarray, samples: np.ndarray, h: float) -> float:
        return np.any(np.abs(x - samples) <= h / 2, axis=1).mean() / h ** len(x)

    def counts_a_ball(x: np.ndarray, samples: np.ndarray, h: float) -> float:
        return (np.linalg.norm(x - samples, axis=1) <= h / 2).mean() / h ** len(x)

    def open_cube(x: np.ndarray, samples: np.ndarray, h: float) -> float:
        return np.all(np.abs(x - samples) < h / 2, axis=1).mean() / h ** len(x)

    right, rng = hypercube_estimate, np.random.default_rng(4)
    return CodeExercise(
        solution=right,
        cases=[
            (np.zeros(2), np.array([[0.2, 0.1], [0.9, -0.8], [0.5, 1.5], [3, 3]]), 2.0),
            (np.array([0.3, -0.2, 0.1]), rng.normal(size=(200, 3)), 1.5),
            (np.array([0.5]), rng.normal(size=(50, 1)), 0.8),
            (np.zeros(2), np.array([[2.0, 0.5], [-1, -2], [0, 1], [2.5, 0]]), 4.0),
        ],
        mistakes={
            lambda x, s, h: right(x, s, h) * h ** (len(x) - 1): translatable(
                "You divided by h, but the cube's volume is h**d."
            ),
            lambda x, s, h: right(x, s, 2 * h) * 2 ** len(x): translatable(
                "You counted in a cube of edge 2h, whose volume is 2**d times what you divided by."
            ),
            lambda x, s, h: right(x, s, 2 * h): translatable(
                "That cube has half-width h. Make h its edge."
            ),
            lambda x, s, h: right(x, s, h) * h ** (len(x) - 2): translatable(
                "You divided by h**2, which is right only in the plane. Use h**d."
            ),
            lambda x, s, h: np.sum(np.abs(x - s) <= h / 2) / (len(s) * h ** len(x)): translatable(
                "You counted coordinates. Count a sample once, if all of its coordinates are close."
            ),
            open_cube: translatable(
                "A sample on a face of the cube is inside. Compare with <=, not with <."
            ),
            any_axis: translatable(
                "A sample is inside only if it is close along all the axes, not just one."
            ),
            counts_a_ball: translatable(
                "You counted in a ball, which leaves out the cube's corners."
            ),
        },
        hints=[
            translatable(
                "`np.abs(x - samples)` has one row for each sample and one column for each axis."
            ),
            translatable(
                "A sample is inside if its whole row is at most `h / 2`: use `np.all(..., axis=1)`."
            ),
            translatable("Divide the count by $N h^d$, where `N, d = samples.shape`."),
        ],
        explanation=translatable(
            "This is $k / (NV)$ with $V = h^d$. The count and the volume must describe the "
            "same cube: edge $h$, which reaches $h/2$ from its centre along each axis."
        ),
    )


def _matching_h() -> NumberExercise:
    def matching_h() -> float:
        gaussian_h, kernel_variance = 0.3, 1 / 5
        return gaussian_h / np.sqrt(kernel_variance)

    return NumberExercise(
        solution=matching_h,
        mistakes={
            0.3: translatable(
                "At equal h, the Epanechnikov bump is much narrower than the Gaussian one."
            ),
            1.5: translatable(
                "You divided by the kernel's variance. Widths scale with its square root."
            ),
            0.3 / 5**0.5: translatable("That is narrower still. A narrow kernel needs a larger h."),
            0.3 / 5: translatable(
                "You multiplied by the kernel's variance. Set the bumps' variances equal."
            ),
            0.45: translatable("That is h squared. Take its square root."),
        },
        hints=[
            translatable(r"A bump has variance $h^2 \sigma_K^2$. The table gives $\sigma_K^2$."),
            translatable("Solve $h^2 / 5 = 0.3^2$."),
        ],
        explanation=translatable(
            "The Gaussian bump has variance $0.3^2$ and the Epanechnikov bump $h^2/5$, so $h "
            r"= 0.3\sqrt{5}$: more than twice the Gaussian's $h$, for the same smoothing."
        ),
    )


def _chance_from_score() -> NumberExercise:
    def chance_from_score() -> float:
        density = np.exp(-0.73)
        return density * (4.45 - 4.35)

    return NumberExercise(
        solution=chance_from_score,
        mistakes={
            -0.073: translatable("A probability cannot be negative. The score is a logarithm."),
            0.073: translatable("Dropping the sign does not undo a logarithm."),
            np.exp(-0.73): translatable(
                "That is the density, per minute. Multiply by the interval's length."
            ),
            0.05 * np.exp(-0.73): translatable(
                "The interval runs from 4.35 to 4.45, so its length is 0.1."
            ),
            10 * np.exp(-0.73): translatable(
                "A probability is at most 1. Multiply by 0.1, and leave out any %."
            ),
            0.1 * 10**-0.73: translatable("The logarithm is the natural one: undo it with np.exp."),
        },
        hints=[
            translatable("First turn the score into a density."),
            translatable(
                r"Over a short interval of length $V$, the probability is about $\hat p(x) V$."
            ),
        ],
        explanation=translatable(
            "The density is $e^{-0.73} = 0.482$ per minute, over an interval of 0.1 minutes. "
            "About one eruption in twenty ends within those six seconds."
        ),
    )


def _width_slider() -> HoloMapExercise:
    def width_slider() -> hv.HoloMap:
        x = np.linspace(-6, 10, 801)
        points = [-2.1, -1.3, -0.4, 1.9, 5.1, 6.2]
        frames = {h: hv.Curve((x, Parzen(points, h=h).pdf(x)), "x", "density") for h in (0.5, 1, 2)}
        return hv.HoloMap(frames, kdims="h")

    x, points = np.linspace(-6, 10, 1601), [-2.1, -1.3, -0.4, 1.9, 5.1, 6.2]

    def drawing(heights: Function) -> Function:
        return lambda: hv.HoloMap({h: hv.Curve((x, heights(h))) for h in (0.5, 1, 2)}, kdims="h")

    def right(h: float) -> np.ndarray:
        return Parzen(points, h=h).pdf(x)

    return HoloMapExercise(
        solution=width_slider,
        mistakes={
            drawing(lambda h: right(h) * h): translatable(
                "Each curve has area h. Did you divide by h?"
            ),
            drawing(lambda h: right(h) * 6): translatable(
                "Each curve has area 6. Did you divide by N?"
            ),
            drawing(lambda h: right(h**0.5)): translatable(
                "You used h as the bump's variance. It is the standard deviation."
            ),
            drawing(lambda h: right(h) * np.sqrt(2 * np.pi)): translatable(
                "Each curve has area 2.5. The Gaussian kernel is divided by the square root of 2π."
            ),
            drawing(lambda h: Parzen(points, h=h).logpdf(x)): translatable(
                "Those are logarithms of the density. Apply np.exp to them."
            ),
        },
        hints=[
            translatable(
                "One frame is `hv.Curve((x, heights))`, where `x = np.linspace(-6, 10, 801)`."
            ),
            translatable("Make a dictionary with each $h$ as a key, and its curve as the value."),
            translatable('Give that dictionary to `hv.HoloMap`, with `kdims="h"`.'),
        ],
        explanation=translatable(
            "A `HoloMap` is a dictionary of pictures. Its keys become the values of the "
            "slider, and `kdims` gives the slider its name."
        ),
    )


box_by_hand = _box_by_hand()
epanechnikov_estimate = _epanechnikov_estimate()
valid_kernel = ChoiceExercise(
    solution="c",
    mistakes={
        "a": translatable("Its area is 2, so the estimate's area would be 2."),
        "b": translatable(
            "It is a density, but its mean is 1: the whole estimate would move right by h."
        ),
        "d": translatable("Its area is 1 and its mean is 0, but what is its value at u = 1?"),
    },
    hints=[
        translatable("Sketch each one. Is it ever negative? Is it balanced about 0?"),
        translatable(r"For the areas, $\int_{-1}^{1} u^2 \, du = 2/3$."),
    ],
    explanation=translatable(
        "$3u^2/2$ is never negative, has area 1 and is symmetric. It is valid but poor, "
        "because it gives the least weight to the nearest samples. (a) has area 2, (b) "
        "has mean 1, and (d) falls to $-3/4$ at its ends. (d) is called a *fourth-order "
        r"kernel*: it has $\int u^2 K(u) \, du = 0$. That lowers the bias, but its "
        "estimate can be negative."
    ),
)
hypercube_estimate = _hypercube_estimate()
matching_h = _matching_h()
chance_from_score = _chance_from_score()
width_slider = _width_slider()
low_at_the_bound = ChoiceExercise(
    solution="a",
    mistakes={
        "b": translatable(
            "Noise would change with each data set. Press Draw again: is the curve ever too high?"
        ),
        "c": translatable("Set N to 5000. Does the height at 0 come near the truth?"),
        "d": translatable(
            "Set the smoothing to 0.25. The low stretch gets shorter, but is the curve right at 0?"
        ),
    },
    hints=[
        translatable("Test each explanation with a control: Draw again, N, and the smoothing."),
        translatable(
            "Look just to the left of 0, where there are no samples. Is the estimate zero there?"
        ),
    ],
    explanation=translatable(
        "A bump on a sample near 0 puts up to half of its area below 0, and no bump comes "
        "from the other side to replace it. So the estimate at 0 is about half of the "
        "truth, whatever $N$ is and however small $h$ is. This is bias, not noise. Lesson "
        "7 repairs it."
    ),
)
