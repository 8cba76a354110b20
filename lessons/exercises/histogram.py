"""The exercises of lesson 2, the histogram."""

from collections.abc import Callable

import holoviews as hv
import numpy as np

from lessons.estimators import Histogram
from lessons.exercises.checker import ChoiceExercise, CodeExercise, NumberExercise
from lessons.exercises.holomap import HoloMapExercise
from lessons.language import translatable


def _bar_height() -> NumberExercise:
    def bar_height() -> float:
        count, N, h = 18, 40, 0.25
        return count / (N * h)

    return NumberExercise(
        solution=bar_height,
        mistakes={
            18: translatable("That is the count. A density divides it by two things."),
            18 / 40: translatable(
                "That is the fraction in the bin, which is the bar's area. Divide by h."
            ),
            18 / 0.25: translatable("You divided by the width, but not by N."),
            18 / 40 * 0.25: translatable(
                "You multiplied the fraction by h. Height is area divided by width."
            ),
            1: translatable("A density may exceed 1. Only the area is limited."),
        },
        hints=[
            translatable("The bar's area must be the fraction of the parcels that lie in the bin."),
            translatable("Use $n_j / (N h)$, where $h$ is the distance between the bin's edges."),
        ],
        explanation=translatable(
            "The bar has area $18/40 = 0.45$ and width 0.25 kg, so it is 1.8 per kg high. A "
            "height above 1 is fine: it is the area that is a probability."
        ),
    )


def _bin_centre() -> CodeExercise:
    def bin_centre(x: float, h: float, x0: float) -> float:
        j = np.floor((x - x0) / h)
        return x0 + (j + 0.5) * h

    return CodeExercise(
        solution=bin_centre,
        cases=[(1.9, 2, -4), (-2.1, 2, 1), (3.0, 2, -3), (0.3, 0.5, 0.25), (-7.2, 4, 0.5)],
        mistakes={
            lambda x, h, x0: x0 + np.floor((x - x0) / h) * h: translatable(
                "That is the bin's left edge. Its centre is half a bin further right."
            ),
            lambda x, h, x0: x0 + round((x - x0) / h) * h: translatable(
                "You took x0 to be the centre of a bin. Here it is an edge."
            ),
            lambda x, h, x0: x0 + (int((x - x0) / h) + 0.5) * h: translatable(
                "This fails to the left of x0: int rounds towards zero. Round down with np.floor."
            ),
            lambda x, h, x0: x0 + (np.ceil((x - x0) / h) - 0.5) * h: translatable(
                "A point on an edge belongs to the bin on its right. Yours goes to the left."
            ),
            lambda x, h, x0: (np.floor((x - x0) / h) + 0.5) * h: translatable(
                "That is the centre's distance from x0. Add x0 back."
            ),
            lambda x, h, x0: x0 + np.floor((x - x0) / h) * h + 0.5: translatable(
                "You added 0.5 to the left edge. Half a bin is h / 2."
            ),
            lambda x, h, x0: (np.floor(x / h) + 0.5) * h: translatable(
                "Your bins start at 0, not at x0."
            ),
        },
        hints=[
            translatable(
                "First find the number $j$ of the bin that holds $x$. It may be negative."
            ),
            translatable(r"$j = \lfloor (x - x_0) / h \rfloor$, and bin $j$ starts at $x_0 + jh$."),
        ],
        explanation=translatable(
            "Count the whole bins from $x_0$ to $x$, rounding down, then go half a bin further. "
            "The answer is the same for every $x$ in the bin, which is why the bar is flat."
        ),
    )


def _bin_edges() -> CodeExercise:
    def bin_edges(samples: np.ndarray, h: float, x0: float) -> np.ndarray:
        first = np.floor((samples.min() - x0) / h)
        last = np.floor((samples.max() - x0) / h)
        return x0 + h * np.arange(first, last + 2)

    def rounded_up(samples: np.ndarray, h: float, x0: float) -> np.ndarray:
        edges = bin_edges(samples, h, x0)
        return edges[:-1] if edges[-2] == samples.max() else edges

    def rounded_towards_zero(samples: np.ndarray, h: float, x0: float) -> np.ndarray:
        first, last = (int((end - x0) / h) for end in (samples.min(), samples.max()))
        return x0 + h * np.arange(first, last + 2)

    return CodeExercise(
        solution=bin_edges,
        cases=[
            (np.array([0.0, 1.0, 2.0]), 1, 0),
            (np.array([1.9, -2.1, 6.2, -0.4]), 2, -3),
            (np.array([-1.3, 0.2, 0.9]), 0.5, 0.25),
            (np.array([31.0, 25.0, 48.5]), 10, 0),
        ],
        mistakes={
            rounded_up: translatable(
                "When the largest sample lies on an edge, your bins stop there and lose it. It "
                "belongs to the bin on the right of that edge."
            ),
            lambda samples, h, x0: bin_edges(samples, h, x0)[:-1]: translatable(
                "The last edge is missing: there is one more edge than bins, and np.arange omits "
                "its end."
            ),
            lambda samples, h, x0: np.arange(
                x0, bin_edges(samples, h, x0)[-1] + h / 2, h
            ): translatable(
                "Your edges start at x0. The first bin is the one that holds the smallest sample, "
                "which may be to the left or right of x0."
            ),
            lambda samples, h, x0: np.arange(x0, samples.max() + h, h): translatable(
                "Your edges start at x0, which may be far from the smallest sample, and they lose "
                "a largest sample that lies on an edge. Find the bin numbers of both samples."
            ),
            rounded_towards_zero: translatable(
                "This fails to the left of x0: int rounds towards zero. Round down with np.floor."
            ),
            lambda samples, h, x0: bin_edges(samples, h, samples.min()): translatable(
                "Your edges start at the smallest sample. Each must be x0 + j*h for a whole j."
            ),
        },
        hints=[
            translatable(
                "Find the bin numbers of the smallest and the largest sample: `first` and `last`."
            ),
            translatable(
                "Bin `last` ends at edge number `last + 1`, and `np.arange` stops before its end."
            ),
        ],
        explanation=translatable(
            "Rounding down at both ends gives the bins that hold the extreme samples, even when "
            "one lies on an edge. Each edge is one product, so errors do not accumulate."
        ),
    )


def _unequal_heights() -> CodeExercise:
    def unequal_heights(counts: np.ndarray, edges: np.ndarray) -> np.ndarray:
        return counts / (counts.sum() * np.diff(edges))

    return CodeExercise(
        solution=unequal_heights,
        cases=[
            (np.array([2, 2]), np.array([0.0, 1.0, 5.0])),
            (np.array([33, 24, 33, 100]), np.array([0.0, 25.0, 50.0, 100.0, 2400.0])),
            (np.array([1, 0, 7]), np.array([-1.0, -0.5, 0.0, 0.1])),
        ],
        mistakes={
            lambda counts, edges: counts / counts.sum(): translatable(
                "Your heights sum to 1, but it is the areas that must. Divide by each width."
            ),
            lambda counts, edges: counts / np.diff(edges): translatable(
                "Your area is N. Divide by N too."
            ),
            lambda counts, edges: counts / (counts.sum() * (edges[1] - edges[0])): translatable(
                "You used the first bin's width for all. Each bin has its own."
            ),
            lambda counts, edges: counts / (len(counts) * np.diff(edges)): translatable(
                "len(counts) is the number of bins. N is the number of samples, counts.sum()."
            ),
            lambda counts, edges: counts / (counts @ np.diff(edges)): translatable(
                "Your area is 1, but the bars keep the shape of the counts, so wide bins are too "
                "tall. Divide each count by its own width."
            ),
        },
        hints=[
            translatable("Each bar's area must be the fraction of the samples that its bin holds."),
            translatable("`np.diff(edges)` gives the widths, and `counts.sum()` is $N$."),
        ],
        explanation=translatable(
            "Each bin is a region with its own volume $V = h_j$, so $k/(NV)$ is $n_j/(N h_j)$. "
            "The areas are then the fractions $n_j/N$, which sum to 1."
        ),
    )


def _shifted_height() -> NumberExercise:
    def shifted_height() -> float:
        samples = np.array([-2.1, -1.3, -0.4, 1.9, 5.1, 6.2])
        weights = np.maximum(0, 1 - np.abs(0 - samples) / 2)
        return weights.sum() / (6 * 2)

    return NumberExercise(
        solution=shifted_height,
        mistakes={
            1.2: translatable("That is the sum of the weights. Divide it by N h."),
            1.2 / 6: translatable("You divided by N, but not by h."),
            1.2 / 2: translatable("You divided by h, but not by N."),
            1 / 12: translatable(
                "That is the histogram for one origin. Add up the triangles instead."
            ),
            1.15 / 12: translatable(
                "You missed the sample at 1.9, which is just within reach of 0."
            ),
            3 / 12: translatable("Three samples are in reach, but each counts for less than 1."),
            0.6 / 12: translatable(
                "A triangle reaches a whole h to each side of its sample, not h / 2."
            ),
            (1.2 - 0.05 - 1.55 - 2.1) / 12: translatable(
                "A weight is never negative: far samples count as 0."
            ),
        },
        hints=[
            translatable(
                "Only samples closer to 0 than $h = 2$ can share a bin with it. There are three."
            ),
            translatable(
                "The sample at $-0.4$ has weight $1 - 0.4/2 = 0.8$. Add the other two; divide by "
                "$Nh$."
            ),
        ],
        explanation=translatable(
            "The samples at $-1.3$, $-0.4$ and $1.9$ have weights 0.35, 0.8 and 0.05. Their sum, "
            "1.2, is the average count of the bin that holds 0, and $1.2/12 = 0.1$."
        ),
    )


def _origin_slider() -> HoloMapExercise:
    def origin_slider() -> hv.HoloMap:
        frames = {}
        for x0 in (0, 0.5, 1, 1.5):
            fit = Histogram([1.2, 1.9, 2.1, 2.8, 4.4], h=2, x0=x0)
            frames[x0] = hv.Histogram((fit.edges, fit.density), vdims="density")
        return hv.HoloMap(frames, kdims="x0")

    def changed(factor: float = 1, shift: float = 0) -> Callable[[], hv.HoloMap]:
        samples = [1.2, 1.9, 2.1, 2.8, 4.4]
        fits = {x0: Histogram(samples, h=2, x0=x0 + shift) for x0 in (0, 0.5, 1, 1.5)}
        return lambda: hv.HoloMap(
            {x0: hv.Histogram((fit.edges, factor * fit.density)) for x0, fit in fits.items()}, "x0"
        )

    return HoloMapExercise(
        solution=origin_slider,
        mistakes={
            changed(factor=10): translatable(
                "Your bars are counts. Draw the density: divide by N h."
            ),
            changed(factor=2): translatable("Your bars are fractions. Divide them by h as well."),
            changed(shift=-1): translatable(
                "You took x0 to be the centre of a bin. Here it is an edge."
            ),
        },
        hints=[
            translatable(
                "For one origin, make `fit = Histogram(..., h=2, x0=x0)`. Its picture is "
                "`hv.Histogram((fit.edges, fit.density))`."
            ),
            translatable(
                "Put the four pictures in a dictionary, `frames`, whose keys are the origins. "
                'Then call `hv.HoloMap(frames, kdims="x0")`.'
            ),
        ],
        explanation=translatable(
            "Each key of the dictionary becomes one position of the slider, and `kdims` names it. "
            "The origin is a place on the axis, so `lessons.draggable(origin_slider, 'x0')` lets "
            "you drag it."
        ),
    )


origin_slider = _origin_slider()
uneven_bars = ChoiceExercise(
    solution="a",
    mistakes={
        "b": translatable(
            "The middle bars hold hundreds of marks, so chance changes them by only about 5%. And "
            "chance has no regular pattern."
        ),
        "c": translatable(
            "Then the peaks would stay when the width changes. Is it likely that real groups are "
            "exactly two bins apart?"
        ),
        "d": translatable("With equal bins, counts and densities have the same shape."),
    },
    hints=[
        translatable(
            "The marks are whole numbers. Write down the edges of a few bins: 58.75, 60.25, "
            "61.75, and so on."
        ),
        translatable("How many whole numbers lie in each of those bins?"),
    ],
    explanation=translatable(
        "A bin 1.5 wide holds either two whole numbers or one, in turn. So every second bar "
        "collects twice as many marks, but all are divided by the same width. For whole numbers, "
        "use a whole width, with edges half-way between them."
    ),
)
bar_height = _bar_height()
bin_centre = _bin_centre()
bin_edges = _bin_edges()
unequal_heights = _unequal_heights()
shifted_height = _shifted_height()
cropped_range = ChoiceExercise(
    solution="c",
    mistakes={
        "a": translatable(
            "The heights would be right if NumPy divided by all 1000. What does it divide by?"
        ),
        "b": translatable(
            "Dropping samples makes the divisor smaller. What does that do to the heights?"
        ),
        "d": translatable("NumPy does not move outside samples into the end bins. It drops them."),
    },
    hints=[
        translatable(
            "With `density=True`, the bars that NumPy returns always have a total area of 1."
        ),
        translatable(
            "The true area over this range is about 0.8. What must it be multiplied by to become 1?"
        ),
    ],
    explanation=translatable(
        "NumPy divides each count by $800h$ where the estimate needs $1000h$, so every bar is "
        "$1000/800 = 1.25$ times as tall as it should be. Take the counts and divide by $Nh$ "
        "yourself."
    ),
)
