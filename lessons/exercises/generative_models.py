"""The exercises of lesson 12."""

import numpy as np

from lessons.exercises.checker import ChoiceExercise, CodeExercise, NumberExercise


def _new_sd() -> NumberExercise:
    def new_sd() -> float:
        samples, w = np.array([0, 2, 10]), np.array([0.9, 0.6, 0.1])
        mean = w @ samples / w.sum()
        return np.sqrt(w @ (samples - mean) ** 2 / w.sum())

    return NumberExercise(
        solution=new_sd,
        mistakes={
            1.375: "That is the new mean. Now find the standard deviation around it.",
            new_sd() ** 2: "That is the variance. Take its square root.",
            new_sd() * np.sqrt(1.6 / 3): "Divide by the sum of the responsibilities, not by N.",
            4.32: "That counts all three samples equally. Weight each by its responsibility.",
            np.sqrt(12.75): "Measure from the weighted mean, not from the plain mean 4.",
        },
        hints=[
            r"First find $N_j$, the sum of the responsibilities, and then $\mu_j$.",
            r"$\mu_j = 2.2 / 1.6$. Now take the weighted mean of $(x_i - \mu_j)^2$.",
        ],
        explanation=r"$N_j = 1.6$ and $\mu_j = 1.375$. The weighted squares are 1.70, 0.23 and "
        r"7.44, so $\sigma_j^2 = 9.375 / 1.6$. The far sample has the smallest responsibility, "
        "and still gives most of the variance.",
    )


def _overfit_gap() -> NumberExercise:
    def overfit_gap() -> float:
        training, test = np.random.default_rng(0).normal(size=(2, 10, 20_000))
        mean, sd = training.mean(axis=0), training.std(axis=0)
        z_training, z_test = (training - mean) / sd, (test - mean) / sd
        # ln p-hat is -z**2 / 2 - ln(sd * sqrt(2 pi)), and its second term cancels.
        return np.mean(z_test**2 / 2 - z_training**2 / 2)

    return NumberExercise(
        solution=overfit_gap,
        tolerance=0.07,
        mistakes={
            -2 / 7: "Subtract the held-out value from the training value.",
            20 / 7: "That is the gap between two sums of ten. Take the mean over the samples.",
            4 / 7: "The exponent of a normal density is -z**2 / 2. Did you leave out the 2?",
            0.25: "That is a little low. Fit with divisor N, samples.std(), and repeat more often.",
        },
        hints=[
            "Make two arrays of shape `(10, 20000)`. Each column is one data set.",
            r"With $z = (x - \bar x)/\hat\sigma$, the fit has "
            r"$\ln \hat p(x) = -z^2/2 - \ln(\hat\sigma\sqrt{2\pi})$.",
        ],
        explanation="The exact value is $2/(N - 3) = 0.286$. Even a model of the right shape, with "
        "only two parameters, does better on its own samples than on new ones.",
    )


def _mixture_score() -> CodeExercise:
    def mixture_score(x: float, priors: np.ndarray, means: np.ndarray, sds: np.ndarray) -> float:
        heights = priors * np.exp(-(((x - means) / sds) ** 2) / 2) / sds
        w = heights / heights.sum()
        return w @ ((means - x) / sds**2)

    def downhill(x: float, priors: np.ndarray, means: np.ndarray, sds: np.ndarray) -> float:
        return -mixture_score(x, priors, means, sds)

    def by_priors(x: float, priors: np.ndarray, means: np.ndarray, sds: np.ndarray) -> float:
        return priors @ ((means - x) / sds**2)

    def no_priors(x: float, _: np.ndarray, means: np.ndarray, sds: np.ndarray) -> float:
        return mixture_score(x, np.ones(len(means)), means, sds)

    def wrong_area(x: float, priors: np.ndarray, means: np.ndarray, sds: np.ndarray) -> float:
        return mixture_score(x, priors * sds, means, sds)

    def slope(x: float, priors: np.ndarray, means: np.ndarray, sds: np.ndarray) -> float:
        density = priors @ (np.exp(-(((x - means) / sds) ** 2) / 2) / (sds * np.sqrt(2 * np.pi)))
        return density * mixture_score(x, priors, means, sds)

    return CodeExercise(
        solution=mixture_score,
        cases=[
            (3.0, np.array([1.0]), np.array([1.0]), np.array([2.0])),
            (0.0, np.array([0.7, 0.3]), np.array([-4.0, 3.0]), np.array([2.0, 2.0])),
            (1.5, np.array([0.2, 0.5, 0.3]), np.array([0.0, 2.0, 5.0]), np.array([1.0, 0.5, 3.0])),
        ],
        mistakes={
            downhill: "The sign is wrong. Each component's slope points towards its mean.",
            by_priors: "Weight the components by their responsibilities at x, not by their priors.",
            no_priors: "Multiply each component's height by its prior.",
            wrong_area: "Each component must have area 1: divide its height by its own sd.",
            slope: "That is the slope of the density. For the slope of ln p, divide it by p(x).",
        },
        tolerance=1e-4,
        hints=[
            r"The slope of component $j$ is $p_j(x)\,(\mu_j - x)/\sigma_j^2$.",
            r"Add these up with the priors, and divide by $p(x)$. Each $\pi_j\,p_j(x)/p(x)$ is a "
            "responsibility.",
        ],
        explanation=r"Each component has the score function $(\mu_j - x)/\sigma_j^2$. The "
        "mixture's is their mean, weighted by the responsibilities. With one component on each "
        r"sample and every $\sigma_j = h$, this is $v(x)/h^2$.",
    )


def _mostly_noise() -> NumberExercise:
    def mostly_noise() -> float:
        return -np.log(0.01)

    return NumberExercise(
        solution=mostly_noise,
        tolerance=0.01,
        mistakes={
            -np.log(100): "That is the change. Give the size of the fall, as a positive number.",
            2: "Use the natural logarithm.",
            -np.log(0.99): "The good model has weight 0.01, not 0.99.",
            100: "The density is divided by at most 100. What happens to its logarithm?",
        },
        hints=[
            "The density of the noise is never negative. So the mixture is at least 0.01 times as "
            "high as model B, everywhere.",
            r"$\ln(0.01\,a) = \ln a + \ln 0.01$.",
        ],
        explanation=r"The fall is at most $\ln 100 = 4.6$, so from $-126$ to about $-130$. That "
        "still beats every Parzen estimate, although 99 of 100 draws are noise. So the trap works "
        "both ways: a good log-likelihood does not promise good draws.",
    )


new_sd = _new_sd()
overfit_gap = _overfit_gap()
mixture_score = _mixture_score()
mostly_noise = _mostly_noise()

poor_fit = ChoiceExercise(
    solution="a",
    mistakes={
        "b": "Look at the second plot. The curve is already flat, so the fit has stopped changing.",
        "c": "The truth has three peaks. Two components would have to cover two of them with one.",
        "d": "Look at the rug. The samples show three clear groups, so the data are enough.",
    },
    hints=[
        "How many components sit on the left peak? How many cover the other two peaks?",
        "Go back to iteration 0. Where did the three components start?",
    ],
    explanation="Two components share the left peak, and the third must cover two peaks. No small "
    "change improves this fit, so more iterations do nothing. Another start finds all three peaks "
    "in the same samples, with a much higher log-likelihood.",
)

perfect_network = ChoiceExercise(
    solution="d",
    mistakes={
        "a": "The network never sees the true density. Its error is measured on the 500 pictures.",
        "b": "The mean is the best guess only at a very large h. At a small h, it is one picture.",
        "c": "The noise only decides which picture a point ends on. The last steps remove it.",
    },
    hints=[
        "The function with the least error is the weighted mean of the training samples.",
        "Where did the points end in the figure of the spiral, with the smallest final h?",
    ],
    explanation="With the least error, the network has the exact score function of the Parzen "
    "estimate. Its draws are training pictures plus noise of the final $h$, which is tiny. To "
    "publish them is to publish the patients' own pictures.",
)
