"""The exercises of lesson 6."""

import numpy as np

from lessons.estimators import Parzen
from lessons.exercises.checker import ChoiceExercise, CodeExercise, NumberExercise


def _left_out(samples: np.ndarray, h: float) -> np.ndarray:
    """The leave-one-out estimates, for the wrong answers to build on."""
    return np.array([Parzen(np.delete(samples, i), h=h).pdf(x) for i, x in enumerate(samples)])


def _mlcv() -> CodeExercise:
    def mlcv(samples: np.ndarray, h: float) -> float:
        u = (samples[:, None] - samples) / h
        bumps = np.exp(-(u**2) / 2) / (h * np.sqrt(2 * np.pi))
        np.fill_diagonal(bumps, 0)
        left_out = bumps.sum(axis=1) / (len(samples) - 1)
        return np.mean(np.log(left_out))

    def with_own_bump(samples: np.ndarray, h: float) -> float:
        bumps = np.exp(-(((samples[:, None] - samples) / h) ** 2) / 2)
        return np.mean(np.log(bumps.mean(axis=1) / (h * np.sqrt(2 * np.pi))))

    def over_n(samples: np.ndarray, h: float) -> float:
        return mlcv(samples, h) + np.log(1 - 1 / len(samples))

    def summed(samples: np.ndarray, h: float) -> float:
        return mlcv(samples, h) * len(samples)

    def without_h(samples: np.ndarray, h: float) -> float:
        return mlcv(samples, h) + np.log(h)

    def log_of_mean(samples: np.ndarray, h: float) -> float:
        return np.log(np.mean(_left_out(samples, h)))

    def one_each(samples: np.ndarray, h: float) -> np.ndarray:
        return np.log(_left_out(samples, h))

    def without_twins(samples: np.ndarray, h: float) -> float:
        return float(np.mean([Parzen(samples[samples != x], h=h).logpdf(x) for x in samples]))

    six_points = np.array([-2.1, -1.3, -0.4, 1.9, 5.1, 6.2])
    return CodeExercise(
        solution=mlcv,
        cases=[
            (np.array([0.0, 1.0]), 1.0),
            (six_points, 1.5),
            (six_points, 0.8),
            (np.array([1.0, 2.0, 2.0, 4.0]), 1.0),
        ],
        mistakes={
            with_own_bump: "Each sample is still scored by its own bump. Leave it out.",
            over_n: "With one sample left out, N - 1 remain: divide by N - 1.",
            summed: "That is the sum of the logarithms. Return their mean.",
            without_h: "Each bump must have area 1: divide it by h.",
            log_of_mean: "Take the logarithms first, and then their mean.",
            one_each: "That is one logarithm for each sample. Return their mean.",
            without_twins: "Leave out sample i alone. Others with the same value stay in.",
        },
        hints=[
            "Make the table of all bumps at all samples, from `samples[:, None] - samples`.",
            "The diagonal holds each sample's own bump. Set it to 0 with `np.fill_diagonal`, sum "
            "each row, and divide by $N - 1$.",
        ],
        explanation=r"Row $i$ without its diagonal entry gives $\hat p_{-i}(x_i)$. With the "
        r"diagonal left in, the score would grow without end as $h \to 0$.",
    )


def _fd_bins() -> NumberExercise:
    def bins() -> float:
        h = 2 * 6 * 1000 ** (-1 / 3)
        return np.ceil(17 / h)

    return NumberExercise(
        solution=bins,
        whole=True,
        mistakes={
            1.2: "That is the width h. How many such bins cover the range?",
            14: "14 bins of that width stop short of the largest sample. Round up.",
            17 / 1.2: "The number of bins is a whole number. Round up.",
            6: "N^(-1/5) is for kernels. Bins shrink as N^(-1/3).",
            11: "That is Sturges' rule. Freedman-Diaconis starts from the IQR.",
            17: "The range is the largest sample minus the smallest. Divide that by the width.",
            29: "The width is twice the IQR, times N^(-1/3).",
        },
        hints=["$1000^{-1/3} = 0.1$.", "Divide the range by the width, and round up."],
        explanation=r"$h = 2 \times 6 \times 0.1 = 1.2$, and $17 / 1.2 = 14.2$, so it takes 15 "
        "bins to cover the range.",
    )


def _bin_score() -> CodeExercise:
    def bin_score(counts: np.ndarray, h: float) -> float:
        N = counts.sum()
        squared = np.sum(counts**2) / (N**2 * h)
        left_out = np.sum(counts * (counts - 1)) / (N * (N - 1) * h)
        return squared - 2 * left_out

    def training(counts: np.ndarray, h: float) -> float:
        return -np.sum((counts / counts.sum()) ** 2) / h

    def without_h(counts: np.ndarray, h: float) -> float:
        return bin_score(counts, h) * h

    def without_two(counts: np.ndarray, h: float) -> float:
        return (bin_score(counts, h) - training(counts, h)) / 2

    def bins_for_n(counts: np.ndarray, h: float) -> float:
        J = len(counts)
        return (np.sum(counts**2) / J - 2 * np.sum(counts * (counts - 1)) / (J - 1)) / (J * h)

    return CodeExercise(
        solution=bin_score,
        cases=[
            (np.array([1, 2, 1, 0, 1, 1]), 2.0),
            (np.array([4, 2]), 5.0),
            (np.array([3, 18, 41, 29, 0, 9]), 0.25),
        ],
        mistakes={
            training: "That is the training score. Without itself, a sample sees n_j - 1 others.",
            without_h: "Both terms are densities: divide them by h.",
            without_two: "The second term counts twice.",
            bins_for_n: "N is the number of samples, counts.sum(), not the number of bins.",
        },
        hints=[
            "$N$ is the sum of the counts.",
            "The two sums are `np.sum(counts**2)` and `np.sum(counts * (counts - 1))`.",
        ],
        explanation="The score needs only the counts, so trying hundreds of widths is cheap.",
    )


def _split_gain() -> NumberExercise:
    def gain() -> float:
        apart = 30 * np.log(30 / 1) + 10 * np.log(10 / 3)
        together = 40 * np.log(40 / 4)
        return apart - together

    return NumberExercise(
        solution=gain,
        mistakes={
            gain() + 40 * np.log(10): "That is the fit of the two bins. Subtract the one bin's.",
            gain() / np.log(10): "Use natural logarithms.",
            -gain(): "The split fits better. Subtract the one bin's fit from the two bins'.",
            gain() / 2: "Splitting adds one bin, so it costs one penalty, not two.",
            30 * np.log(30 / 40) + 10 * np.log(10 / 40): "Divide each count by its bin's width.",
        },
        hints=[
            r"Add up $n_j \ln(n_j / h_j)$ with the split, and without it. $N$ cancels.",
            "The split adds one bin, so it is worth making while the penalty is below that gain.",
        ],
        explanation=r"The gain is $30 \ln 30 + 10 \ln(10/3) - 40 \ln 10$, far above a usual "
        "penalty of about 6. Had the counts been 10 and 30, both bins would be equally high and "
        "the gain would be 0.",
    )


def _rule_noise() -> NumberExercise:
    def rule_noise() -> float:
        data_sets = np.random.default_rng(0).normal(size=(4000, 20))
        low, high = np.percentile(data_sets, [25, 75], axis=1)
        spreads = np.minimum(data_sets.std(axis=1, ddof=1), (high - low) / 1.349)
        return np.std(0.9 * spreads * 20 ** (-1 / 5))

    return NumberExercise(
        solution=rule_noise,
        tolerance=0.07,
        mistakes={
            0.435: "That is the mean of the widths. We want their standard deviation.",
            0.0087: "That is the variance of the widths. Take its square root.",
            0.0785: "The rule takes the smaller of s and IQR / 1.349. Did you use only s?",
        },
        hints=[
            "`np.random.default_rng().normal(size=(1000, 20))` has one data set in each row.",
            'Make a list of `select_bandwidth(row, "silverman")` for every row, and use `np.std`.',
        ],
        explanation="The mean width is about 0.44, so this is about 20% of it. Even the steadiest "
        "rule is noisy on a small data set. Do not report its width to many digits.",
    )


mlcv = _mlcv()
fd_bins = _fd_bins()
bin_score = _bin_score()
split_gain = _split_gain()
rule_noise = _rule_noise()

why_smaller = ChoiceExercise(
    solution="c",
    mistakes={
        "a": "For a normal density the least AMISE is at 1.06, as we derived.",
        "b": "The samples' standard deviation is very nearly right. It is not 18% too large.",
        "d": "A smaller h raises the variance, which is R(K) / (N h). It is the bias that falls.",
    },
    hints=[
        "Which constant did the derivation give for a normal density?",
        "Would a density with two modes need a wider or a narrower kernel than a normal one?",
    ],
    explanation="A normal density is about as smooth as a density with its spread can be, so 1.06 "
    "is too wide for most others. 0.9 is a little worse on normal data, and better on most others.",
)

tiny_width = ChoiceExercise(
    solution="b",
    mistakes={
        "a": "The spikes are the rounding. Heights themselves do not stop at whole centimetres.",
        "c": "The score falls without end as h shrinks, so a wider search finds a smaller h still.",
        "d": "More data on the same whole numbers bring more ties, and the score still falls.",
    },
    hints=[
        "Among 500 heights in whole centimetres, how many share their value with another?",
        "Leave one sample out. Is there still a bump exactly where it stood?",
    ],
    explanation="Each sample left out has ties that stay in, so narrow spikes seem to predict it "
    "perfectly. Nothing finer than the rounding can be learnt; use a minimum above half a step.",
)

third_mode = ChoiceExercise(
    solution="d",
    mistakes={
        "a": "Cross-validation estimates the error of the whole curve. It does not test a mode.",
        "b": "An empty stretch gives a valley, not a mode. Look at the rug near 2.85 minutes.",
        "c": "A mode that disappears is not proved false. A wide kernel removes real modes too.",
    },
    hints=[
        "Count the ticks of the rug between 2.7 and 3 minutes.",
        "Compare with the curve of `sj`, whose width is only a little larger.",
    ],
    explanation="Only three eruptions lie under this mode, and it is gone at $h = 0.14$. Chance "
    "often makes such a mode. It could be real, but these data are not evidence for it.",
)
