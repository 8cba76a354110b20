"""The exercises of lesson 11, Modes and outliers."""

import numpy as np

from lessons.estimators import Parzen
from lessons.exercises.checker import ChoiceExercise, CodeExercise, NumberExercise

_CLOUD = np.random.default_rng(11).normal(size=(60, 3))


def _next_position() -> NumberExercise:
    def next_position() -> float:
        height, slope, h = 0.02, -0.06, 0.5
        return 4 + h**2 * slope / height

    return NumberExercise(
        solution=next_position,
        mistakes={
            -0.75: "That is the step. Add it to x.",
            4.75: "That goes downhill. The slope is negative, so the step is to the left.",
            2.5: "You multiplied by h. The formula has h squared.",
            1: "You left out the factor h squared.",
            3.985: "Divide the slope by the height of the estimate.",
        },
        hints=[
            "You do not need the samples. Use $v(x) = h^2\\,\\hat p'(x)/\\hat p(x)$.",
            "The new position is $x + v(x)$.",
        ],
        explanation="The step is $0.25 \\times (-0.06)/0.02 = -0.75$. The slope is small, but so "
        "is the height. So the step is longer than $h$.",
    )


def _ball_climb() -> CodeExercise:
    def ball_climb(samples: np.ndarray, h: float, x: np.ndarray) -> np.ndarray:
        for _ in range(100):
            inside = np.linalg.norm(samples - x, axis=1) <= h
            x = samples[inside].mean(axis=0)
        return x

    def one_step(samples: np.ndarray, h: float, x: np.ndarray) -> np.ndarray:
        return samples[np.linalg.norm(samples - x, axis=1) <= h].mean(axis=0)

    def squared_distance(samples: np.ndarray, h: float, x: np.ndarray) -> np.ndarray:
        return ball_climb(samples, np.sqrt(h), x)

    def half_radius(samples: np.ndarray, h: float, x: np.ndarray) -> np.ndarray:
        return ball_climb(samples, h / 2, x)

    def movement(samples: np.ndarray, h: float, x: np.ndarray) -> np.ndarray:
        return ball_climb(samples, h, x) - x

    few = np.array([[0.0, 1.0], [2.0, 1.0], [3.0, 1.0], [9.0, 1.0]])
    return CodeExercise(
        solution=ball_climb,
        cases=[
            (few, 2.5, few[0]),
            (_CLOUD[:, :2], 0.8, _CLOUD[1, :2]),
            (_CLOUD, 1.6, _CLOUD[2]),
        ],
        mistakes={
            one_step: "That is one step. Repeat it, with the ball around the new x each time.",
            squared_distance: "You compared the squared distance with h. Take its square root.",
            half_radius: "Here h is the radius of the ball, and not its diameter.",
            movement: "That is how far x has moved. Return the place where it ends.",
        },
        hints=[
            "`np.linalg.norm(samples - x, axis=1) <= h` says which samples are in the ball.",
            "Set `x` to the mean of those rows, with `axis=0`. Do this 100 times in a loop.",
        ],
        explanation="All samples in the ball have the same weight, so the local mean is a plain "
        "mean. When a step leaves the same samples in the ball, $x$ stops exactly.",
    )


def _shortest_interval() -> NumberExercise:
    def shortest_interval() -> float:
        return -np.log(1 - 0.9)

    return NumberExercise(
        solution=shortest_interval,
        mistakes={
            np.log(19): "That interval leaves 5% on each side. But the density is highest at 0.",
            0.1: "That is the level. How long is the interval where the density is above it?",
            -np.log(0.9): "That interval holds 10%. It must hold 90%.",
            np.log(20): "That interval holds 95%. It must hold 90%.",
        },
        hints=[
            "Sketch the density, and cut it with a horizontal line. Where does the region start?",
            "The interval from 0 to $t$ has probability $1 - e^{-t}$.",
        ],
        explanation="The density only falls, so every level set is an interval from 0 to some "
        "$t$. From $1 - e^{-t} = 0.9$ we get $t = \\ln 10$. The interval that leaves 5% on each "
        "side has length 2.94, and it leaves out the most likely values.",
    )


def _false_alarms() -> NumberExercise:
    def false_alarms() -> float:
        rng, shares = np.random.default_rng(0), []
        for _ in range(200):
            samples, new = rng.normal(size=(2, 100, 2))
            estimate = Parzen(samples, h=0.3)
            level = np.quantile(estimate.pdf(samples), 0.05)
            shares.append(np.mean(estimate.pdf(new) < level))
        return float(np.mean(shares))

    return NumberExercise(
        solution=false_alarms,
        tolerance=0.1,
        mistakes={
            0.054: "That is what we hoped for. Set the level with the samples' own bumps left "
            "in, and then count among new samples.",
            0.834: "That is the share above the level. Count those below it.",
            16.6: "That is the percentage. Give it as a number from 0 to 1.",
        },
        hints=[
            "`rng.normal(size=(100, 2))` gives one data set. The level is "
            "`np.quantile(estimate.pdf(samples), 0.05)`.",
            "For new samples, `np.mean(estimate.pdf(new) < level)` is the share that is flagged. "
            "Average it over 200 data sets.",
        ],
        explanation="About 17% are flagged, and not 5%. At each old sample, its own bump "
        "raises the estimate. So the level is too high for new samples, which have no bump. "
        "With the leave-one-out heights, the share is between 5% and 6%.",
    )


def _kth_distances() -> CodeExercise:
    def kth_distances(samples: np.ndarray, k: int) -> np.ndarray:
        distances = np.linalg.norm(samples[:, None] - samples, axis=2)
        return np.sort(distances, axis=1)[:, k]

    def counts_itself(samples: np.ndarray, k: int) -> np.ndarray:
        return kth_distances(samples, k - 1)

    def one_too_far(samples: np.ndarray, k: int) -> np.ndarray:
        return kth_distances(samples, k + 1)

    def squared(samples: np.ndarray, k: int) -> np.ndarray:
        return kth_distances(samples, k) ** 2

    def drops_ties(samples: np.ndarray, k: int) -> np.ndarray:
        distances = np.linalg.norm(samples[:, None] - samples, axis=2)
        return np.sort(np.where(distances > 0, distances, np.inf), axis=1)[:, k - 1]

    return CodeExercise(
        solution=kth_distances,
        cases=[
            (np.array([[0.0, 0.0], [3.0, 0.0], [3.0, 4.0], [9.0, 4.0]]), 1),
            (_CLOUD, 5),
            (_CLOUD[:, :2].round(), 3),
        ],
        mistakes={
            counts_itself: "You counted each sample as its own nearest neighbour.",
            one_too_far: "That is neighbour k + 1. Python counts from 0.",
            squared: "Those are the squared distances. Take their square roots.",
            drops_ties: "You left out every distance of 0. A tied sample is still a neighbour.",
        },
        hints=[
            "For one sample `x`, the distances are `np.linalg.norm(samples - x, axis=1)`.",
            "Sort them. Position 0 holds the sample's distance to itself.",
        ],
        explanation="In each sorted row, position 0 is the sample itself. So position $k$ is its "
        "$k$-th nearest other sample. `KNN(samples, k=k + 1).radius(samples)` gives the same.",
    )


next_position = _next_position()
ball_climb = _ball_climb()
shortest_interval = _shortest_interval()
false_alarms = _false_alarms()
kth_distances = _kth_distances()
real_clusters = ChoiceExercise(
    solution="d",
    mistakes={
        "a": "Then the same five modes would return in most data sets. Do they?",
        "b": "Every data set has modes on both sides, and the middle is always nearly empty.",
        "c": "A larger h joins modes. It does not make extra ones.",
    },
    hints=[
        "A real mode returns near the same place in every data set.",
        "Look at the faint modes of the earlier data sets. Around how many places do they gather?",
    ],
    explanation="The truth has two normal groups. With this small $h$, chance often splits a "
    "group, or makes a mode on one distant sample. Those modes are in new places each time. With "
    "$h = 1$, all 12 data sets give two clusters.",
)
hidden_copies = ChoiceExercise(
    solution="a",
    mistakes={
        "b": "Each copy has three other copies at distance 0, so its third distance is 0.",
        "c": "The nearest neighbour of each copy is another copy, at distance 0.",
        "d": "Leaving out removes one copy. The bumps of the other three stay, and a smaller h "
        "makes them taller.",
    },
    hints=[
        "Take one of the four copies. Which samples are nearest to it?",
        "How many neighbours must you count before you reach an ordinary sample?",
    ],
    explanation="Each copy has three neighbours at distance 0. From $k = 4$ on, the ball must "
    "reach the ordinary samples, which are far away. So choose $k$ at least as large as the "
    "largest group that you still want to call outliers.",
)
