"""The exercises of lesson 9, Applications."""

import numpy as np
from scipy import stats

from lessons.exercises.checker import ChoiceExercise, CodeExercise, NumberExercise

_DRAWS = np.random.default_rng(9).normal(size=(3, 40))


def _rare_class() -> NumberExercise:
    def rare_class() -> float:
        ill, healthy = 0.01 * 0.30, 0.99 * 0.02
        return ill / (ill + healthy)

    return NumberExercise(
        solution=rare_class,
        mistakes={
            0.30 / 0.32: "You compared the densities alone, as if half of all people were ill.",
            0.003: "That is prior times density. Divide it by the sum over both classes.",
            0.003 / 0.0198: "Those are the odds. The denominator needs both classes.",
            0.0198 / 0.0228: "That is the probability of being healthy.",
            100 * 0.003 / 0.0228: "That is the percentage. Give it as a number from 0 to 1.",
        },
        hints=[
            "Multiply each class's density by its prior. The prior of being healthy is 0.99.",
            "Divide the product for the ill by the sum of both products.",
        ],
        explanation="The reading is 15 times as likely for an ill person, but there are 99 "
        "healthy people for each ill one. So most people with this reading are healthy.",
    )


def _smoothed_threshold() -> NumberExercise:
    def smoothed_threshold() -> float:
        variance = 2**2 + 3**2
        return (-4 + 3) / 2 + variance / (3 - (-4)) * np.log(0.7 / 0.3)

    pull = np.log(0.7 / 0.3) / 7
    return NumberExercise(
        solution=smoothed_threshold,
        mistakes={
            -0.5 + 4 * pull: "That is the best threshold. Smoothing widens each class.",
            -0.5 + 9 * pull: "You used the kernel's variance alone. Add the class's own.",
            -0.5 + 25 * pull: "You added the standard deviations. It is variances that add.",
            -0.5 - 13 * pull: "The sign is wrong: the threshold moves towards the rarer class.",
            -0.5 + 13**0.5 * pull: "The formula needs the variance, not the standard deviation.",
            -0.5 + 13 * pull / np.log(10): "Use the natural logarithm, np.log.",
            -0.5: "That is the midpoint, which is right only for equal priors.",
        },
        hints=[
            "A normal density smoothed by a Gaussian kernel is normal again. With what variance?",
            "Use the formula for $t$, with $\\sigma^2 + h^2$ in place of $\\sigma^2$.",
        ],
        explanation="Smoothing raises each variance from 4 to 13, so the measurement seems "
        "less useful than it is, and the priors count too much. With equal priors the logarithm is "
        "0, and this bias does not move the threshold at all.",
    )


def _drawn_spread() -> NumberExercise:
    def drawn_spread() -> float:
        return np.sqrt(4**2 + 3**2)

    return NumberExercise(
        solution=drawn_spread,
        mistakes={
            4: "That is the spread of the data. The kernel's noise adds to it.",
            7: "You added the standard deviations. For independent terms, variances add.",
            25: "That is the variance. Take its square root.",
            3: "That is the noise alone. The choice of sample varies too.",
        },
        hints=[
            "A new draw is a random sample plus independent noise.",
            "Add the two variances, then take the square root.",
        ],
        explanation="The variance is $4^2 + 3^2 = 25$. So the standard deviation of the new "
        "samples is 1.25 times the data's, however many we draw.",
    )


def _left_out_error() -> CodeExercise:
    def left_out_error(xs: np.ndarray, ys: np.ndarray, h: float) -> float:
        bumps = np.exp(-(((xs[:, None] - xs) / h) ** 2) / 2)
        np.fill_diagonal(bumps, 0)
        predictions = bumps @ ys / bumps.sum(axis=1)
        return np.sqrt(np.mean((predictions - ys) ** 2))

    def error(xs: np.ndarray, ys: np.ndarray, h: float, top: float, bottom: float) -> float:
        """With a sample's own weight set to `top` above the line, and to `bottom` below it."""
        others = np.exp(-(((xs[:, None] - xs) / h) ** 2) / 2) - np.eye(len(xs))
        predictions = (others @ ys + top * ys) / (others.sum(axis=1) + bottom)
        return np.sqrt(np.mean((predictions - ys) ** 2))

    def training_error(xs: np.ndarray, ys: np.ndarray, h: float) -> float:
        return error(xs, ys, h, top=1, bottom=1)

    def half_left_out(xs: np.ndarray, ys: np.ndarray, h: float) -> float:
        return error(xs, ys, h, top=0, bottom=1)

    def no_root(xs: np.ndarray, ys: np.ndarray, h: float) -> float:
        return left_out_error(xs, ys, h) ** 2

    def no_half(xs: np.ndarray, ys: np.ndarray, h: float) -> float:
        return left_out_error(xs, ys, h / np.sqrt(2))

    def by_value(xs: np.ndarray, ys: np.ndarray, h: float) -> float:
        bumps = np.exp(-(((xs[:, None] - xs) / h) ** 2) / 2) * (xs[:, None] != xs)
        return np.sqrt(np.mean((bumps @ ys / bumps.sum(axis=1) - ys) ** 2))

    return CodeExercise(
        solution=left_out_error,
        cases=[
            (np.array([0.0, 1.0, 2.0]), np.array([1.0, 2.0, 6.0]), 1.0),
            (_DRAWS[0], np.sin(_DRAWS[0]) + _DRAWS[1] / 4, 0.5),
            (_DRAWS[1].round(1), _DRAWS[2], 2.0),
        ],
        mistakes={
            training_error: "That is the training error: each sample helps to predict itself.",
            half_left_out: "Leave the sample out of the sum of the weights as well.",
            no_root: "That is the mean square. Take its square root.",
            no_half: "The Gaussian bump is exp(-u**2 / 2). You left out the 2.",
            by_value: "You left out every sample with the same x. Leave out only sample i.",
        },
        hints=[
            "Loop over `i`. `np.delete(xs, i)` and `np.delete(ys, i)` are the other samples.",
            "Predict `ys[i]` at `xs[i]` from those, as `regression` does. Collect the errors.",
            "Remove sample `i` by its position, not by its value: other samples may share its x.",
        ],
        explanation="Row $i$ of `bumps` holds the weights for predicting $y_i$. A zero on the "
        "diagonal takes sample $i$ out of both the numerator and the denominator.",
    )


def _two_sample_distance() -> CodeExercise:
    def two_sample_distance(a: np.ndarray, b: np.ndarray) -> float:
        x = np.concatenate([a, b])[:, None]
        return np.max(np.abs(np.mean(a <= x, axis=1) - np.mean(b <= x, axis=1)))

    def gaps(a: np.ndarray, b: np.ndarray, x: np.ndarray) -> np.ndarray:
        return np.mean(a <= x[:, None], axis=1) - np.mean(b <= x[:, None], axis=1)

    def one_sided(a: np.ndarray, b: np.ndarray) -> float:
        return gaps(a, b, np.r_[a, b]).max()

    def only_at_a(a: np.ndarray, b: np.ndarray) -> float:
        return np.abs(gaps(a, b, a)).max()

    def only_at_b(a: np.ndarray, b: np.ndarray) -> float:
        return only_at_a(b, a)

    def as_if_continuous(a: np.ndarray, b: np.ndarray) -> float:
        F, i = np.mean(b <= np.sort(a)[:, None], axis=1), np.arange(1, len(a) + 1)
        return max(np.max(i / len(a) - F), np.max(F - (i - 1) / len(a)))

    return CodeExercise(
        solution=two_sample_distance,
        cases=[
            (np.array([1.0, 2.0, 3.0, 4.0]), np.array([2.5, 5.0])),
            (_DRAWS[0] + 1, _DRAWS[1, :25]),
            (_DRAWS[1, :15], _DRAWS[2] + 1),
            (_DRAWS[0].round(), _DRAWS[2].round()),
        ],
        mistakes={
            one_sided: "Either ECDF may be the higher one: take absolute values.",
            only_at_a: "You looked only at the values of a. The gap also changes at those of b.",
            only_at_b: "You looked only at the values of b. The gap also changes at those of a.",
            as_if_continuous: "ks_distance needs a continuous F. It fails where a and b share a "
            "value, because both ECDFs jump there at once.",
        },
        hints=[
            "The ECDF of `a` at a number `x` is `np.mean(a <= x)`.",
            "Both ECDFs are flat between samples, so try every `x` in `np.concatenate([a, b])`.",
        ],
        explanation="The gap changes only where one of the ECDFs jumps, so the pooled samples "
        "show every value that it takes. `scipy.stats.ks_2samp` adds the p-value.",
    )


def _spread_power() -> NumberExercise:
    def spread_power() -> float:
        data_sets = np.random.default_rng(0).normal(0, 2, size=(2000, 50))
        distances = stats.ks_1samp(data_sets, stats.norm.cdf, method="asymp", axis=1).statistic
        return np.mean(distances > stats.kstwo.isf(0.05, 50))

    return NumberExercise(
        solution=spread_power,
        tolerance=0.05,
        mistakes={
            0.327: "That is how often the z-test rejects. Use the KS distance.",
            0.05: "That is for a true claim. The samples have standard deviation 2, the claim 1.",
            0.145: "That is the share that is not rejected.",
            0.267: "You used a variance of 2. It is the standard deviation that is 2.",
            85.5: "That is the percentage. Give it as a number from 0 to 1.",
        },
        hints=[
            "`np.random.default_rng().normal(0, 2, size=(1000, 50))` has one data set in each row.",
            "Count the rows for which `ks_distance(row, normal.cdf) > critical`.",
        ],
        explanation="The KS test rejects about 85% of these data sets. The z-test rejects only "
        "33%, because the mean is still 0. It rejects more than 5% only because it assumes the "
        "wrong standard deviation.",
    )


rare_class = _rare_class()
smoothed_threshold = _smoothed_threshold()
drawn_spread = _drawn_spread()
left_out_error = _left_out_error()
two_sample_distance = _two_sample_distance()
spread_power = _spread_power()
vote_share = ChoiceExercise(
    solution="b",
    mistakes={
        "a": "That multiplies the votes by the priors, but the votes already contain them.",
        "c": "That divides each count by its class's size, which is right for equal priors.",
        "d": "B wins the vote, but four of the ten neighbours belong to A.",
    },
    hints=[
        "Write each class's prior as $N_j/N$ and its density as $k_j/(N_j V)$.",
        "What is left of $N_j$ when you multiply the two?",
    ],
    explanation="The class sizes cancel, and the posterior is $k_B/k = 6/10$. A common class "
    "already has more samples in every ball, so weighting its votes would count the prior twice.",
)
