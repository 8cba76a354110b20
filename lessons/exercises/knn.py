"""The exercises of lesson 3, the k-nearest-neighbour estimate."""

import numpy as np

from lessons.estimators import KNN
from lessons.exercises.checker import ChoiceExercise, CodeExercise, NumberExercise
from lessons.language import translatable


def _height_by_hand() -> NumberExercise:
    def height_by_hand() -> float:
        distances = np.abs(np.array([-2.1, -1.3, -0.4, 1.9, 5.1, 6.2]) - 4.6)
        V = 2 * np.sort(distances)[2]
        return 3 / (6 * V)

    return NumberExercise(
        solution=height_by_hand,
        mistakes={
            3 / (6 * 2.7): translatable(
                "You divided by the radius. The interval reaches both ways: V = 2r."
            ),
            3 / (6 * 4.3): translatable(
                "You measured from 1.9 to 6.2. The interval is centred on x, so it reaches as far "
                "to the left as it does to the right."
            ),
            1 / (6 * 1.0): translatable(
                "That is the estimate for k = 1. Grow the interval to three points."
            ),
            3 / (6 * 3.2): translatable(
                "That uses the second nearest point, 6.2. You need the third."
            ),
            2 / (6 * 5.4): translatable("The point on the interval's end counts too, so k is 3."),
            5.4: translatable("That is V. Now divide k by N V."),
            3 / (6 * 10.0): translatable(
                "That uses the fourth nearest point. The third is at index 2."
            ),
            3 / 5.4: translatable("You divided by V, but not by N."),
        },
        hints=[
            translatable(
                "List the distances from 4.6 to the six points, and pick the third smallest."
            ),
            translatable("That distance is the radius. Double it to get $V$, then use $k/(NV)$."),
        ],
        explanation=translatable(
            "The three smallest distances are 0.5, 1.6 and 2.7. So the interval runs from 1.9 "
            r"to 7.3, $V = 5.4$, and the estimate is $3/(6 \times 5.4)$."
        ),
    )


def _smallest_safe_k() -> CodeExercise:
    def smallest_safe_k(samples: np.ndarray) -> int:
        values, repeats = np.unique(samples, return_counts=True)
        return int(repeats.max()) + 1

    return CodeExercise(
        solution=smallest_safe_k,
        cases=[
            (np.array([1.0, 1.0, 1.0, 2.0, 4.0]),),
            (np.array([0.3, -1.2, 2.5]),),
            (np.array([7.5, 2.0, 7.5, 2.0, 3.0, 7.5, 2.0, 7.5, 7.9]),),
        ],
        mistakes={
            lambda samples: smallest_safe_k(samples) - 1: translatable(
                "With that k, the commonest value still has k samples at distance 0. Go one higher."
            ),
            lambda samples: len(samples) - len(np.unique(samples)) + 2: translatable(
                "You added up the repeats of all the values. Only the commonest value matters."
            ),
            lambda samples: 2: translatable("k = 2 is safe only when no two samples are equal."),
        },
        hints=[
            translatable("There is a pole at any value that occurs at least $k$ times."),
            translatable(
                "`np.unique(samples, return_counts=True)` gives each value and how often it occurs."
            ),
        ],
        explanation=translatable(
            "The radius is 0 only where $k$ samples coincide, so $k$ must exceed the largest "
            "number of repeats. With no ties that number is 1, and the answer is 2."
        ),
    )


def _extra_area() -> NumberExercise:
    def extra_area() -> float:
        k, N = 20, 400
        return k / N * np.log(1_000_000 / 1000)

    return NumberExercise(
        solution=extra_area,
        mistakes={
            extra_area() / 2: translatable("That is the area of one tail. There are two."),
            extra_area() * 2: translatable(
                "Each tail is about k / (2 N |x|). Did you lose the 2 in V = 2r?"
            ),
            20 / 400 * 3: translatable(
                "The integral of 1/x is the natural logarithm, not the one to base 10."
            ),
            extra_area() / 3: translatable(
                "That is the gain from one tenfold step. Here there are three."
            ),
            0: translatable(
                "The estimate is tiny so far out, but the stretch is very long. Do the integral."
            ),
        },
        hints=[
            translatable(
                r"So far from the samples, $r_k(x) \approx |x|$, and $\hat p(x) \approx "
                "k/(2N|x|)$."
            ),
            translatable(
                r"Each tenfold widening adds $(k/N) \ln 10$. How many steps lead from $10^3$ to "
                "$10^6$?"
            ),
        ],
        explanation=translatable(
            r"Each tail adds $\frac{k}{2N} \ln \frac{10^6}{10^3}$. Together they hold about a "
            "third of a whole density's area, in a region with no sample anywhere near it."
        ),
    )


def _unbiased_knn() -> CodeExercise:
    def unbiased_knn(points: np.ndarray, samples: np.ndarray, k: int) -> np.ndarray:
        distances = np.abs(points[:, None] - samples)
        V = 2 * np.sort(distances, axis=1)[:, k - 1]
        return (k - 1) / (len(samples) * V)

    def one_fewer(points: np.ndarray, samples: np.ndarray, k: int) -> np.ndarray:
        return KNN(samples, k=k - 1).pdf(points)

    def unsorted(points: np.ndarray, samples: np.ndarray, k: int) -> np.ndarray:
        return (k - 1) / (2 * len(samples) * np.abs(points - samples[k - 1]))

    return CodeExercise(
        solution=unbiased_knn,
        cases=[
            (np.array([0.0, 4.0]), np.array([-2.1, -1.3, -0.4, 1.9, 5.1, 6.2]), 3),
            (np.array([2.5, -1.0, 9.0]), np.array([4.0, 0.5, 2.0, 7.0]), 2),
            (np.linspace(0, 1, 5), np.random.default_rng(3).random(40), 10),
        ],
        mistakes={
            lambda points, samples, k: unbiased_knn(points, samples, k) * k / (k - 1): translatable(
                "That is the plain estimate k / (N V). Put k - 1 in the numerator."
            ),
            lambda points, samples, k: unbiased_knn(points, samples, k) * 2: translatable(
                "Your values are twice what they should be: V is twice the radius."
            ),
            lambda points, samples, k: (
                unbiased_knn(points, samples, k + 1) * (k - 1) / k
            ): translatable(
                "Python counts from 0, so the k-th smallest distance is at index k - 1."
            ),
            lambda points, samples, k: (
                unbiased_knn(points, samples, k) * (k / (k - 1)) ** 2
            ): translatable(
                "The plain estimate is k / (k - 1) times the right one. Divide by that factor."
            ),
            lambda points, samples, k: unbiased_knn(points, samples, k + 1): translatable(
                "That is unbiased too, but its interval holds k + 1 samples. Keep the one with k."
            ),
            one_fewer: translatable(
                "Only the count becomes k - 1. The radius is still the k-th distance."
            ),
            unsorted: translatable("Sort the distances before you pick the k-th."),
        },
        hints=[
            translatable(
                "Start from `knn_at`. The interval stays the same; only the numerator changes."
            ),
            translatable(
                "Loop over `points`, or get every distance with `np.abs(points[:, None] - "
                "samples)`."
            ),
        ],
        explanation=translatable(
            "Multiplying $k/(NV)$ by $(k-1)/k$ cancels the bias on a flat density. It amounts "
            "to counting only the samples strictly inside the interval."
        ),
    )


def _share_too_high() -> NumberExercise:
    def share_too_high() -> float:
        k, N = 5, 100
        sets = np.random.default_rng(0).random((20_000, N))
        radii = np.sort(np.abs(sets - 0.5), axis=1)[:, k - 1]
        return np.mean(k / (2 * N * radii) > 2)

    return NumberExercise(
        solution=share_too_high,
        tolerance=0.12,  # four standard deviations of a simulation with 10,000 data sets
        mistakes={
            0.56: translatable(
                "That is the share above 1, or you divided by the radius. Count k / (2 N r) > 2."
            ),
            0.89: translatable("That is the share below 2. Count the estimates above it."),
            0.04: translatable(
                "That is the share for the sixth neighbour. The fifth is at index 4."
            ),
            10.6: translatable("Give the share as a number between 0 and 1, not as a percentage."),
            1.25: translatable(
                "That is the mean of the estimates. Count how many of them are above 2."
            ),
        },
        hints=[
            translatable(
                "Make a table with one data set in each row, and sort each row's distances from "
                "0.5."
            ),
            translatable(
                "If `estimates` holds one estimate for each row, the share is `np.mean(estimates "
                "> 2)`."
            ),
        ],
        explanation=translatable(
            "About one data set in ten gives more than twice the truth. To check it: the "
            "estimate is above 2 when at least 5 samples fall in an interval of length 0.025. "
            "That count is binomial, and the probability is 0.106. Your simulation will "
            "differ a little."
        ),
    )


height_by_hand = _height_by_hand()
smallest_safe_k = _smallest_safe_k()
extra_area = _extra_area()
unbiased_knn = _unbiased_knn()
share_too_high = _share_too_high()
converging_rule = ChoiceExercise(
    solution="d",
    mistakes={
        "a": translatable(
            "The interval shrinks, but it always holds 50 samples, so the noise never fades."
        ),
        "b": translatable(
            "The interval always holds a tenth of the probability, so it never shrinks."
        ),
        "c": translatable("This k falls as N grows, and is below 1 once N passes a million."),
    },
    hints=[
        translatable(r"Test each rule twice: does $k \to \infty$, and does $k/N \to 0$?"),
        translatable("Write $k/N$ as a power of $N$. Is the exponent negative?"),
    ],
    explanation=translatable(
        r"$N^{4/5}$ grows without limit, while $k/N = N^{-1/5} \to 0$. So the noise fades "
        "and the interval shrinks. Any power strictly between 0 and 1 would do."
    ),
)
rescaled_estimate = ChoiceExercise(
    solution="b",
    mistakes={
        "a": translatable(
            "The area that the student divides by depends on the grid. Does it settle down?"
        ),
        "c": translatable(
            "A wider grid takes in more area. What does dividing by a larger number do?"
        ),
        "d": translatable(
            "That would need the area to approach a limit. Look again at the running area."
        ),
    },
    hints=[
        translatable(r"$\hat p(0)$ does not depend on the grid, but the area over the grid does."),
        translatable(r"The area grows like $\ln L$. What happens to a fixed number divided by it?"),
    ],
    explanation=translatable(
        "The divisor grows without limit, so the rescaled height falls towards 0. For the "
        "six points with $k = 3$ it is 0.084, 0.047 and 0.033 at $L = 10$, 100 and 1000. "
        "The result describes the grid as much as the data, which is why `KNN` never "
        "rescales."
    ),
)
