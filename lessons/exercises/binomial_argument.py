"""Exercises for lesson 1."""

import numpy as np

from dists import GaussianMixture
from lessons.exercises.checker import ChoiceExercise, CodeExercise, NumberExercise
from lessons.language import translatable

likeliest = ChoiceExercise(
    solution="c",
    mistakes={
        "a": translatable("4.75 is the mean, NP. A count is a whole number, so it is never 4.75."),
        "b": translatable(
            "No count is likelier than 5. But work out Pr(5) / Pr(4): is 5 alone at the top?"
        ),
        "d": translatable(
            "There is a tie, but (N + 1)P ties with the count below it, not the one above."
        ),
    },
    hints=[
        translatable("Work out $(N+1)P$. Is it a whole number?"),
        translatable(r"Put $k = 5$ and then $k = 6$ into the ratio $\Pr(k) / \Pr(k-1)$."),
    ],
    explanation=translatable(
        r"Here $(N+1)P = 5$ is whole, and $\Pr(5)/\Pr(4) = \frac{15 \times 0.25}{5 \times 0.75} = "
        "1$. So 4 and 5 tie, each with chance 0.202."
    ),
)


def _quota_sd() -> NumberExercise:
    def quota_sd() -> float:
        first = 50 * 0.9 * (1 - 0.9)
        second = 50 * 0.1 * (1 - 0.1)
        return np.sqrt(first + second)

    return NumberExercise(
        solution=quota_sd,
        mistakes={
            5: translatable(
                "That is the binomial answer for N = 100, P = 0.5. These draws do not share one P."
            ),
            25: translatable(
                "That is a binomial variance for N = 100, P = 0.5. Take each group on its own."
            ),
            9: translatable("That is the variance. Take its square root."),
            2 * 4.5**0.5: translatable(
                "You added two standard deviations. It is the variances that add."
            ),
            4.5**0.5: translatable(
                "That is one group's count alone. The other group's varies too."
            ),
        },
        hints=[
            translatable(
                "Within each group the draws are independent and share one chance, so each "
                "group's own count is binomial."
            ),
            translatable(
                "Work out $NP(1-P)$ for each group, with $N = 50$. The groups are independent, so "
                "their variances add."
            ),
        ],
        explanation=translatable(
            "Each group's count has variance 4.5, so the total has variance 9 and standard "
            "deviation 3. With 100 independent draws from the mixture, $P$ would be 0.5 and the "
            "standard deviation 5. The mean is 50 either way: only the spread differs."
        ),
    )


def _tree_density() -> NumberExercise:
    def tree_density() -> float:
        k, N, V = 12, 500, 0.2**2
        return k / (N * V)

    return NumberExercise(
        solution=tree_density,
        mistakes={
            0.12: translatable("You divided by the square's edge. In the plane, V is its area."),
            0.024: translatable("That is k/N, a probability. Divide by V to make it a density."),
            300: translatable(
                "That is k/V, in trees per square kilometre. Divide by N to make the total 1."
            ),
        },
        hints=[
            translatable("Name $k$, $N$ and $V$ first."),
            translatable(r"$V$ is the square's area, $0.2 \times 0.2$."),
        ],
        explanation=translatable(
            "The square holds 0.024 of the trees in 0.04 km², so the density is 0.6 per km². Only "
            "the meaning of $V$ changes with the number of dimensions."
        ),
    )


def _parabola_bias() -> NumberExercise:
    def parabola_bias() -> float:
        P = 0.7**3 - 0.3**3
        return P / 0.4 - 3 * 0.5**2

    return NumberExercise(
        solution=parabola_bias,
        mistakes={
            0: translatable(
                "You took P = p(x)V, which is only an approximation. Integrate p to get P."
            ),
            -0.04: translatable(
                "The size is right. The bias is the mean minus the truth, in that order."
            ),
            0.79: translatable("That is the estimate's mean, P/V. Now subtract the true p(0.5)."),
            0.316: translatable(
                "That is P. Divide by V for the estimate's mean, then subtract p(0.5)."
            ),
            0.08: translatable(
                "That is twice the bias. Did you leave out the 1/2 in the Taylor series?"
            ),
            0.316 - 0.75: translatable(
                "P is an area and p(0.5) a height. Divide P by V before you subtract."
            ),
            0.16: translatable("The region reaches V/2 to each side, so it is [0.3, 0.7]."),
        },
        hints=[
            translatable("The bias is $P/V - p(x)$, and the region is $[0.3, 0.7]$."),
            translatable("The integral of $3t^2$ is $t^3$, so $P = 0.7^3 - 0.3^3$."),
        ],
        explanation=translatable(
            "$P = 0.316$, so the estimate has mean 0.79, while $p(0.5) = 0.75$. The density bends "
            "upwards, so the bias is positive. The formula $p''V^2/24$ gives the same 0.04, "
            "because a parabola has no higher terms to leave out."
        ),
    )


def _estimate_with_sd() -> CodeExercise:
    def estimate_with_sd(samples: np.ndarray, x: float, V: float) -> tuple[float, float]:
        N = len(samples)
        fraction = np.sum(np.abs(samples - x) <= V / 2) / N
        return fraction / V, np.sqrt(fraction * (1 - fraction) / N) / V

    def twice_as_wide(samples: np.ndarray, x: float, V: float) -> np.ndarray:
        return 2 * np.array(estimate_with_sd(samples, x, 2 * V))

    def without_the_ends(samples: np.ndarray, x: float, V: float) -> tuple[float, float]:
        return estimate_with_sd(samples, x, V * (1 - 1e-12))

    def variance(samples: np.ndarray, x: float, V: float) -> tuple[float, float]:
        estimate, sd = estimate_with_sd(samples, x, V)
        return estimate, sd**2

    def sd_of_fraction(samples: np.ndarray, x: float, V: float) -> tuple[float, float]:
        estimate, sd = estimate_with_sd(samples, x, V)
        return estimate, sd * V

    def small_region_sd(samples: np.ndarray, x: float, V: float) -> tuple[float, float]:
        estimate, _ = estimate_with_sd(samples, x, V)
        return estimate, np.sqrt(estimate / (len(samples) * V))

    def volume_not_squared(samples: np.ndarray, x: float, V: float) -> tuple[float, float]:
        estimate, sd = estimate_with_sd(samples, x, V)
        return estimate, sd * np.sqrt(V)

    def swapped(samples: np.ndarray, x: float, V: float) -> tuple[float, float]:
        return estimate_with_sd(samples, x, V)[::-1]

    many = np.random.default_rng(0).normal(size=200)
    return CodeExercise(
        solution=estimate_with_sd,
        cases=[
            (np.array([0.1, 0.9, 1.2, 1.4]), 1, 0.5),
            (many, 0, 0.4),
            (many, -1, 3),
            (many, 9, 1),
            (np.array([1.0, 2.0, 3.0, 5.0]), 2, 2),
        ],
        mistakes={
            twice_as_wide: translatable(
                "Your region has length 2V. It should reach V / 2 to each side of x."
            ),
            without_the_ends: translatable(
                "The region includes its two ends. Compare with <=, not with <."
            ),
            variance: translatable("Your second number is the variance. Take its square root."),
            sd_of_fraction: translatable(
                "Your second number is the sd of k/N. Divide it by V as well."
            ),
            volume_not_squared: translatable(
                "The variance has V squared in its denominator, and yours has V."
            ),
            swapped: translatable(
                "Both numbers are right. Return the estimate first and its sd second."
            ),
            small_region_sd: translatable(
                "Your sd leaves out the factor 1 - P, which matters when V is large."
            ),
        },
        hints=[
            translatable("Start from `density_at`, and keep the fraction `k / N` in a variable."),
            translatable(
                r"With $\hat P = k/N$, the standard deviation is $\sqrt{\hat P(1-\hat "
                r"P)/N}\,/\,V$."
            ),
            translatable("Return two numbers with `return estimate, sd`."),
        ],
        explanation=translatable(
            r"This error bar needs no knowledge of the truth. For our readings it gives $0.44 \pm "
            "0.083$. It has two weaknesses: it says nothing of the bias, and for an empty region "
            r"it claims $0 \pm 0$. Trust it only when $k$ is not tiny."
        ),
    )


consistent_rule = ChoiceExercise(
    solution="c",
    mistakes={
        "a": translatable("Small is not enough. This V never shrinks, so its bias remains."),
        "b": translatable(
            "V shrinks, but the mean count settles at 100 p(x), so the noise remains."
        ),
        "d": translatable(
            "V shrinks so fast that the mean count goes to 0: the region is nearly always empty."
        ),
    },
    hints=[
        translatable("For each rule, work out what happens to $V$ and to $NV$ as $N$ grows."),
        translatable(
            "The bias needs $V$ to go to 0. The variance needs $NV$ to grow without limit."
        ),
    ],
    explanation=translatable(
        r"With $V = 5/\sqrt{N}$ the region shrinks, and $NV = 5\sqrt{N}$ still grows. The constant "
        "5 changes the error at any given $N$, but not whether it goes to 0."
    ),
)


def _error_bar_share() -> NumberExercise:
    def error_bar_share() -> float:
        normal, N, x, V = GaussianMixture(locs=0, scales=1), 100, 2.5, 0.5
        data_sets = normal.rvs((10_000, N), seed=2)  # one in each row
        fraction = np.mean(np.abs(data_sets - x) <= V / 2, axis=1)
        sd = np.sqrt(fraction * (1 - fraction) / N) / V
        return np.mean(np.abs(fraction / V - normal.pdf(x)) <= 2 * sd)

    return NumberExercise(
        solution=error_bar_share,
        tolerance=0.04,  # four times the sd of a share from 10,000 data sets, and a little more
        mistakes={
            0.95: translatable(
                "That is what two sds usually promise. Use each data set's own sd, from its own "
                "k, and look at the data sets with k = 0."
            ),
            0.4: translatable("That is the share of the error bars that miss the truth."),
            60: translatable("That is the percentage. Give it as a number between 0 and 1."),
        },
        hints=[
            translatable(
                "`GaussianMixture(0, 1).rvs((10_000, 100))` gives one data set in each row."
            ),
            translatable(
                "For each row, find the estimate and its sd, as in exercise 1.5. Then take the "
                "mean of `abs(estimate - p) <= 2 * sd`, where `p` is the true density at 2.5."
            ),
        ],
        explanation=translatable(
            "Only about 60% of the error bars hold the truth, not 95%. The mean count is 0.92, so "
            r"the region is empty in 40% of the data sets. Each of those gives $0 \pm 0$, which "
            "misses. This error bar needs a count well above 1."
        ),
    )


error_bar_share = _error_bar_share()
quota_sd = _quota_sd()
tree_density = _tree_density()
parabola_bias = _parabola_bias()
estimate_with_sd = _estimate_with_sd()
