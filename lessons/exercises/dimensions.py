"""The exercises of lesson 8, More dimensions."""

import math

import numpy as np

from lessons.estimators.kernels import ball_volume
from lessons.exercises.checker import ChoiceExercise, CodeExercise, NumberExercise

_PLANE = np.array([[1.0, 0.0], [1.5, 1.5], [0.0, 2.0], [4.0, 1.0]])
_SPACE = np.random.default_rng(8).normal(size=(200, 5)) * [1, 3, 0.5, 2, 1]


def _cell_height() -> NumberExercise:
    def cell_height() -> float:
        return 34 / (272 * 0.5 * 10)

    return NumberExercise(
        solution=cell_height,
        mistakes={
            34 / 272: "That is the fraction of the eruptions. Divide it by the cell's volume.",
            34 / 5: "That is a count per unit of volume. Divide it by N as well.",
            34 / (272 * 0.5): "You divided by the duration edge alone. V needs both edges.",
            34 / (272 * 10): "You divided by the waiting edge alone. V needs both edges.",
            34 / 272 * 5: "You multiplied by the volume. A density is a fraction per volume.",
            34 / (272 * 10.5): "You added the edges. A cell's volume is their product.",
        },
        hints=["It is still $k/(NV)$.", "In the plane, $V$ is the cell's area: $0.5 \\times 10$."],
        explanation="The cell holds $34/272 = 0.125$ of the eruptions, spread over an area of "
        "$5\\ \\text{min}^2$.",
    )


def _ball_estimate() -> CodeExercise:
    def ball_estimate(samples: np.ndarray, x: np.ndarray, h: float) -> float:
        N, d = samples.shape
        k = np.sum(np.linalg.norm(samples - x, axis=1) <= h)
        unit_ball = np.pi ** (d / 2) / math.gamma(d / 2 + 1)
        return k / (N * unit_ball * h**d)

    def fraction(samples: np.ndarray, x: np.ndarray, h: float) -> float:
        return np.mean(np.linalg.norm(samples - x, axis=1) <= h)

    def cube_volume(samples: np.ndarray, x: np.ndarray, h: float) -> float:
        return fraction(samples, x, h) / h ** len(x)

    def disc_area(samples: np.ndarray, x: np.ndarray, h: float) -> float:
        return fraction(samples, x, h) / (np.pi * h**2)

    def first_power(samples: np.ndarray, x: np.ndarray, h: float) -> float:
        return ball_estimate(samples, x, h) * h ** (len(x) - 1)

    def open_ball(samples: np.ndarray, x: np.ndarray, h: float) -> float:
        return ball_estimate(samples, x, h - 1e-10)

    def diameter(samples: np.ndarray, x: np.ndarray, h: float) -> float:
        return ball_estimate(samples, x, h / 2)

    def counted(inside: np.ndarray, d: int, h: float) -> float:
        return np.mean(inside) / (ball_volume(d) * h**d)

    def cube_count(samples: np.ndarray, x: np.ndarray, h: float) -> float:
        return counted(np.all(np.abs(samples - x) <= h, axis=1), len(x), h)

    def half_reach(samples: np.ndarray, x: np.ndarray, h: float) -> float:
        return counted(np.linalg.norm(samples - x, axis=1) <= h / 2, len(x), h)

    def no_root(samples: np.ndarray, x: np.ndarray, h: float) -> float:
        return counted(np.sum((samples - x) ** 2, axis=1) <= h, len(x), h)

    return CodeExercise(
        solution=ball_estimate,
        cases=[
            (_PLANE, np.zeros(2), 2.0),
            (_SPACE[:, :1], np.array([0.3]), 0.5),
            (_SPACE[:, :3], np.array([0.2, -1.0, 0.0]), 1.5),
            (_SPACE, np.zeros(5), 3.0),
        ],
        mistakes={
            fraction: "That is k / N. Divide it by the ball's volume.",
            cube_volume: "h**d is the volume of a cube. The ball's is c_d times that.",
            disc_area: "Right in the plane, but pi h**2 is the volume only when d = 2.",
            first_power: "Your volume grows like h. In d dimensions it grows like h**d.",
            open_ball: "A sample at exactly distance h is inside: compare with <=.",
            diameter: "Here h is the ball's radius, not its diameter.",
            cube_count: "Testing each axis alone counts a cube. Compare the distance with h.",
            half_reach: "The cube reaches h / 2 from x, but the ball reaches its radius, h.",
            no_root: "You compared the squared distance with h. Take its square root first.",
        },
        hints=[
            "Find $k$, then $V$. `N, d = samples.shape` gives the rest.",
            "`np.linalg.norm(samples - x, axis=1)` gives each sample's distance from `x`.",
            "$V = c_d h^d$, and $c_d$ is `np.pi ** (d / 2) / math.gamma(d / 2 + 1)`.",
        ],
        explanation="Only two things differ from the hypercube: the test for being inside, and "
        "the volume. They must describe the same region, or the estimate does not integrate to 1.",
    )


def _scaled_knn() -> CodeExercise:
    def scaled_knn(samples: np.ndarray, x: np.ndarray, k: int) -> float:
        s = samples.std(axis=0, ddof=1)
        distances = np.linalg.norm((samples - x) / s, axis=1)
        r = np.sort(distances)[k - 1]
        return k / (len(samples) * np.pi * r**2) / s.prod()

    def estimate(samples: np.ndarray, x: np.ndarray, k: int, s: np.ndarray | float) -> float:
        r = np.sort(np.linalg.norm((samples - x) / s, axis=1))[k - 1]
        return k / (len(samples) * np.pi * r**2)

    def not_converted(samples: np.ndarray, x: np.ndarray, k: int) -> float:
        return estimate(samples, x, k, samples.std(axis=0, ddof=1))

    def multiplied(samples: np.ndarray, x: np.ndarray, k: int) -> float:
        return not_converted(samples, x, k) * samples.std(axis=0, ddof=1).prod()

    def not_scaled(samples: np.ndarray, x: np.ndarray, k: int) -> float:
        return estimate(samples, x, k, 1.0)

    def x_not_scaled(samples: np.ndarray, x: np.ndarray, k: int) -> float:
        return scaled_knn(samples, x * samples.std(axis=0, ddof=1), k)

    def one_too_far(samples: np.ndarray, x: np.ndarray, k: int) -> float:
        return scaled_knn(samples, x, k + 1) * k / (k + 1)

    return CodeExercise(
        solution=scaled_knn,
        cases=[
            (_PLANE, np.array([1.0, 1.0]), 2),
            (_SPACE[:, :2], np.array([0.5, -1.0]), 10),
            (_SPACE[:, 2:4] * [1, 100], np.array([0.0, 50.0]), 25),
        ],
        mistakes={
            not_converted: "That is the density of the standardised data. Convert it back.",
            multiplied: "You multiplied by s_1 s_2. A larger volume means a lower density.",
            not_scaled: "Your ball is round in the raw units. Give each axis its own sd (axis=0).",
            x_not_scaled: "You standardised the samples but not x. Both need the same units.",
            one_too_far: "Indices start at 0, so the k-th smallest distance is at index k - 1.",
        },
        hints=[
            "`s = samples.std(axis=0, ddof=1)` holds both standard deviations. Scale `x` too.",
            "Sort the lengths of the rows of `(samples - x) / s`, and take the $k$-th as $r$.",
            "In the original units the disc is an ellipse of area $\\pi r^2 s_1 s_2$.",
        ],
        explanation="The disc of radius $r$ in standardised units is an ellipse with half-axes "
        "$r s_1$ and $r s_2$ in the original ones. It holds the same $k$ samples, in a volume "
        "$s_1 s_2$ times as large.",
    )


def _data_factor() -> NumberExercise:
    def data_factor() -> float:
        d = 8
        return 10 ** ((d + 4) / 4)

    return NumberExercise(
        solution=data_factor,
        mistakes={
            10: "That is right for an error that falls like 1/N. The kernel's falls more slowly.",
            10 ** (5 / 4): "That is the factor for d = 1. Put d = 8 into the rate.",
            10 ** (1 / 3): "You inverted the exponent: you need more than ten times the data.",
            1e-3: "A smaller error needs more data, so the factor is above 1.",
            1e12: "You used the rate of h. The error falls like the fourth power of h.",
        },
        hints=[
            "Multiplying $N$ by $a$ multiplies the error by $a^{-4/(d+4)}$.",
            "With $d = 8$, solve $a^{-1/3} = 1/10$.",
        ],
        explanation="In eight dimensions the error falls like $N^{-1/3}$, so a tenth of the "
        "error costs $10^3$ times the data. In one dimension it costs $10^{5/4}$, about 18 times.",
    )


def _nearest_distance() -> NumberExercise:
    def nearest_distance() -> float:
        data_sets = np.random.default_rng(0).random((100, 1000, 10))
        distances = np.linalg.norm(data_sets - 0.5, axis=2)
        return distances.min(axis=1).mean()

    return NumberExercise(
        solution=nearest_distance,
        tolerance=0.05,
        mistakes={
            0.90: "That is the mean distance of all samples. Take only the nearest one.",
            0.19: "That is the squared distance. Take its square root.",
        },
        hints=[
            "`np.random.default_rng().random((1000, 10))` is one data set. The centre has 0.5 as "
            "every coordinate.",
            "`np.linalg.norm(samples - 0.5, axis=1).min()` is the distance to the nearest sample.",
        ],
        explanation="The faces of the cube are at distance 0.5 from its centre. So the nearest of "
        "1000 samples is almost as far away as the faces are. On a line it would be at 0.0005.",
    )


cell_height = _cell_height()
ball_estimate = _ball_estimate()
scaled_knn = _scaled_knn()
data_factor = _data_factor()
nearest_distance = _nearest_distance()
best_remedy = ChoiceExercise(
    solution="c",
    mistakes={
        "a": "A faster computer gives the same numbers sooner. The error is in the numbers.",
        "b": "A smaller h lowers the bias, but the variance grows like 1 / h**20.",
        "d": "At d = 20, doubling N multiplies the error by 2**(-1/6) = 0.89 at best.",
    },
    hints=[
        "Which of the four changes the exponent in $N^{-4/(d+4)}$?",
        "Work out what doubling $N$ does to the error when $d = 20$.",
    ],
    explanation="Only a smaller $d$ changes the rate. Two thousand samples are enough in three "
    "dimensions and far too few in twenty. The price is a narrower question: the estimate "
    "says nothing about the other seventeen measurements.",
)
