"""Exercises for lesson 0."""

import numpy as np

from lessons.exercises.checker import ChoiceExercise, CodeExercise, NumberExercise
from lessons.language import translatable


def _long_share() -> NumberExercise:
    def long_share() -> float:
        return 175 / 272

    return NumberExercise(
        solution=long_share,
        mistakes={
            175: translatable("That is the count. Divide it by the number of eruptions."),
            100 * 175 / 272: translatable(
                "That is the percentage. Give it as a number between 0 and 1."
            ),
            97 / 272: translatable("That is the share of the shorter eruptions."),
        },
        hints=[
            translatable("A share is a count divided by the total."),
            translatable("Make the first line `long_share = 175 / 272`, then press Shift+Enter."),
        ],
        explanation=translatable(
            "Nearly two eruptions in three last over 3 minutes. Counting and dividing is most of "
            "this course: the difficult part is to choose what to count."
        ),
    )


def _ramp_chance() -> NumberExercise:
    def ramp_chance() -> float:
        return 4 * 0.5**2 - 4 * 0.25**2

    return NumberExercise(
        solution=ramp_chance,
        mistakes={
            2: translatable(
                "That is the height p(0.25). A probability is an area, and cannot exceed 1."
            ),
            0.25: translatable(
                "That is the area to the left of 0.25. You want the area to its right."
            ),
            0.5: translatable(
                "That would be right for a flat density, but this one rises across the interval."
            ),
            1: translatable(
                "That is a rectangle as high as the right-hand end. The density is lower before it."
            ),
        },
        hints=[
            translatable("Sketch the density. You want the area under it from 0.25 to 0.5."),
            translatable(
                "The integral of $8x$ is $4x^2$. Or take a small triangle away from the whole one."
            ),
        ],
        explanation=translatable(
            "The right half of the range holds three quarters of the probability. The density "
            "climbs to 4 there, which is fine: its total area is still 1."
        ),
    )


def _per_second() -> NumberExercise:
    def per_second() -> float:
        return 0.45 / 60

    return NumberExercise(
        solution=per_second,
        mistakes={
            27: translatable(
                "You multiplied by 60. In seconds, each width grows, so each height must fall."
            ),
            0.45: translatable("A probability would stay the same, but a density has a unit."),
            0.45 / 240: translatable("Divide by the change of unit, 60, not by the duration."),
        },
        hints=[
            translatable("The area, height times width, must not change."),
            translatable(
                "A width of 1 minute becomes a width of 60 seconds. What must the height do?"
            ),
        ],
        explanation=translatable(
            "A probability of 0.45 per minute, spread over 60 seconds, is 0.0075 per second. So a "
            "density is never large or small in itself, only in some unit."
        ),
    )


more_data = ChoiceExercise(
    solution="b",
    mistakes={
        "a": translatable(
            "Its mean and sd will be very precise, but no normal curve has two humps."
        ),
        "c": translatable(
            "The histogram assumes no shape, but it can only describe the durations it is given."
        ),
        "d": translatable(
            "One of the two does approach the truth. Look again at the error curves for two humps."
        ),
    },
    hints=[
        translatable(
            "In the figure, choose two humps and move $N$ to the right. Which error stops falling?"
        ),
        translatable("For (c), ask which density the recorded eruptions are drawn from."),
    ],
    explanation=translatable(
        "More data cures noise. It cures neither a wrong model, as in (a), nor samples drawn from "
        "something other than the density you want, as in (c)."
    ),
)


def _ecdf_curve() -> CodeExercise:
    def ecdf_curve(samples: np.ndarray, grid: np.ndarray) -> np.ndarray:
        return np.array([np.mean(samples <= x) for x in grid])

    def strictly_below(samples: np.ndarray, grid: np.ndarray) -> np.ndarray:
        return np.mean(samples < grid[:, None], axis=1)

    def counts(samples: np.ndarray, grid: np.ndarray) -> np.ndarray:
        return ecdf_curve(samples, grid) * len(samples)

    def over_grid_size(samples: np.ndarray, grid: np.ndarray) -> np.ndarray:
        return counts(samples, grid) / len(grid)

    def unsorted_search(samples: np.ndarray, grid: np.ndarray) -> np.ndarray:
        return np.searchsorted(samples, grid, side="right") / len(samples)

    def all_at_once(samples: np.ndarray, grid: np.ndarray) -> float:
        return float(np.mean(samples <= grid))

    def wrong_axis(samples: np.ndarray, grid: np.ndarray) -> np.ndarray:
        return np.mean(samples[:, None] <= grid, axis=1)

    return CodeExercise(
        solution=ecdf_curve,
        cases=[
            (np.array([3.0, 1.0, 2.0, 2.0]), np.array([0.0, 2.0, 2.5])),
            (np.random.default_rng(0).normal(size=50), np.linspace(-3, 3, 13)),
            (np.array([5.0]), np.array([6.0, 5.0, 4.0])),
        ],
        mistakes={
            strictly_below: translatable(
                "A sample equal to x counts too: the definition says at or below."
            ),
            all_at_once: translatable(
                "samples <= grid pairs the first sample with the first point, and so on. Compare "
                "all the samples with one point at a time."
            ),
            wrong_axis: translatable(
                "You have one value per sample. Average over the samples, not the grid."
            ),
            counts: translatable(
                "These are counts. Divide by the number of samples, so that it ends at 1."
            ),
            over_grid_size: translatable(
                "You divided by the length of the grid, not the number of samples."
            ),
            unsorted_search: translatable("np.searchsorted needs the samples sorted first."),
        },
        hints=[
            translatable("For one point `x`, the answer is `np.mean(samples <= x)`."),
            translatable("Do that for each `x` in `grid`, and collect the results in an array."),
        ],
        explanation=translatable(
            "Two equal samples make one step of double height. For a large data set, "
            '`np.searchsorted(np.sort(samples), grid, side="right") / len(samples)` is much '
            "faster."
        ),
    )


def _samples_needed() -> NumberExercise:
    def samples_needed() -> float:
        return np.ceil(np.log(40) / (2 * 0.01**2))

    return NumberExercise(
        solution=samples_needed,
        whole=True,
        minimum=True,
        mistakes={
            np.log(40) / 0.02: translatable(
                "Square the 0.01: the margin falls only as the square root of N."
            ),
            np.log(40) / 1e-4: translatable("You left out the 2 in 2N."),
            np.log(40) / (2 * 0.005**2): translatable(
                "The band reaches 0.01 to each side, so do not halve it."
            ),
            np.log10(40) / 2e-4: translatable("Use the natural logarithm, np.log."),
        },
        hints=[
            translatable(r"Set $\varepsilon = 0.01$ and solve for $N$."),
            translatable(
                r"Squaring gives $N = \ln 40 / (2\varepsilon^2)$. Round up to a whole number."
            ),
        ],
        explanation=translatable(
            "The answer is the same for every distribution. One more decimal place would take a "
            "hundred times as many samples."
        ),
    )


read_the_staircase = ChoiceExercise(
    solution="d",
    mistakes={
        "a": translatable(
            "The staircase is highest there, but the density is its slope, not its height."
        ),
        "b": translatable(
            "The staircase is level there. It does not rise, so no sample lies there."
        ),
        "c": translatable(
            "That stretch holds the most samples, but it is also long. Divide its rise by its "
            "width."
        ),
    },
    hints=[
        translatable("The density is the slope of the distribution function."),
        translatable(
            "For each stretch, read the rise from the vertical axis, and divide it by the width."
        ),
    ],
    explanation=translatable(
        "From 1 to 2 the staircase rises by about 0.4 in 1 minute, so the density is about 0.4 "
        "per minute. From 5 to 9 it rises by about 0.6 in 4 minutes: only 0.15 per minute. The "
        "larger group has the lower density, because it is spread more widely."
    ),
)

long_share = _long_share()
ramp_chance = _ramp_chance()
per_second = _per_second()
ecdf_curve = _ecdf_curve()
samples_needed = _samples_needed()
