"""The exercises of lesson 5, bias and variance."""

import numpy as np

from lessons.exercises.checker import ChoiceExercise, CodeExercise, NumberExercise


def _split_error() -> CodeExercise:
    def split_error(estimates: np.ndarray, true_value: float) -> tuple[float, float]:
        mean = estimates.mean()
        return mean - true_value, np.mean((estimates - mean) ** 2)

    return CodeExercise(
        solution=split_error,
        cases=[
            (np.array([0.1, 0.2, 0.6]), 0.5),
            (np.random.default_rng(5).normal(0.05, 0.01, size=30), 0.04),
        ],
        mistakes={
            lambda e, p: (p - e.mean(), e.var()): (
                "The bias is the mean minus the truth. Swap them."
            ),
            lambda e, p: ((e.mean() - p) ** 2, e.var()): "Return the bias itself, not its square.",
            lambda e, p: (abs(e.mean() - p), e.var()): "Keep the bias's sign: too low is negative.",
            lambda e, p: (e.mean() - p, np.mean((e - p) ** 2)): (
                "Your second number is the MSE. Measure from the estimates' own mean."
            ),
            lambda e, p: (e.mean() - p, e.std()): "That is the standard deviation. Square it.",
            lambda e, p: (e.mean() - p, e.var(ddof=1)): (
                "Divide by the number of estimates, not one less, so that the parts add up exactly."
            ),
            lambda e, p: (e.var(), e.mean() - p): "Return the bias first, then the variance.",
        },
        hints=[
            "Both numbers start from the mean of the estimates.",
            "Only the bias uses `true_value`. The variance is a spread about the mean.",
        ],
        explanation="The variance needs no knowledge of the truth, and the bias does. That is why, "
        "with real data, noise is easy to see and oversmoothing is not.",
    )


def _peak_bias() -> NumberExercise:
    def peak_bias() -> float:
        h, curvature = 0.3, -1 / np.sqrt(2 * np.pi)
        return h**2 / 2 * curvature

    right = peak_bias()
    return NumberExercise(
        solution=peak_bias,
        mistakes={
            -right: "Check the sign. At a peak the density bends downwards.",
            2 * right: "Taylor's second-order term has a factor 1/2.",
            right / 0.3: "The bias grows with the square of h.",
            -0.0168: "That is the exact bias. Compare it with what the approximate formula gives.",
            0: "The slope is 0 at the peak, but a kernel's bias follows the curvature.",
            -(0.3**2) / 2: "That is the bias as a share of p(0). Multiply by p(0).",
        },
        hints=[
            r"The Gaussian kernel has $\sigma_K^2 = 1$, so the bias is about $h^2 p''(0) / 2$.",
            r"$p''(0) = -p(0) = -1/\sqrt{2\pi}$.",
        ],
        explanation="The peak comes out about 4.5% too low. The exact mean is a normal density of "
        "variance $1 + h^2$, whose bias at 0 is $-0.0168$, so the approximation is good.",
    )


def _ise() -> CodeExercise:
    def ise(x: np.ndarray, estimate: np.ndarray, truth: np.ndarray) -> float:
        return np.trapezoid((estimate - truth) ** 2, x)

    def bell(x: np.ndarray, mean: float, sd: float) -> np.ndarray:
        return np.exp(-(((x - mean) / sd) ** 2) / 2) / (sd * np.sqrt(2 * np.pi))

    # The curves agree at both ends of each grid, so a plain sum times the step is right too.
    x = np.linspace(-12, 12, 241)
    return CodeExercise(
        solution=ise,
        cases=[
            (np.arange(5) / 2, np.array([0, 0.5, 1, 0.5, 0]), np.array([0, 1, 0.5, 0.5, 0])),
            (x, bell(x, 0.3, 1.4), bell(x, 0, 1)),
        ],
        mistakes={
            lambda x, e, p: np.sum((e - p) ** 2): "That is a sum. Multiply by the grid's step.",
            lambda x, e, p: np.mean((e - p) ** 2): "That is a mean over the grid, not an integral.",
            lambda x, e, p: np.mean((e - p) ** 2) * np.ptp(x): (
                "Nearly: n grid points have n - 1 steps between them. Use the sum times the step."
            ),
            lambda x, e, p: np.trapezoid(e - p, x) ** 2: "Square first, and integrate afterwards.",
            lambda x, e, p: np.trapezoid(np.abs(e - p), x): "Square the error before integrating.",
            lambda x, e, p: np.trapezoid(x, (e - p) ** 2): "np.trapezoid takes the heights first.",
        },
        hints=[
            "Square the difference at each point of the grid, then find the area under that.",
            "`np.trapezoid(y, x)` integrates the heights `y` over the grid `x`.",
        ],
        explanation="Square first: two densities both have area 1, so their plain difference "
        "integrates to 0 however unlike they are.",
    )


def _epanechnikov_h() -> NumberExercise:
    def epanechnikov_h() -> float:
        R_K, variance_K, N = 3 / 5, 1 / 5, 100
        R_curvature = 3 / (8 * np.sqrt(np.pi))
        return (R_K / (variance_K**2 * R_curvature * N)) ** (1 / 5)

    right = epanechnikov_h()
    return NumberExercise(
        solution=epanechnikov_h,
        mistakes={
            right * 5**-0.2: "The formula has the square of the kernel's variance: 1/25.",
            right * 25**-0.2: "You left out the kernel's variance, which is not 1 here.",
            right * 25**0.2: "1/5 is already the kernel's variance. Square it just once.",
            0.4217 * 5**0.5: "Matching variances comes close, but use this lesson's formula.",
            right**5: "That is the fifth power of h. Take the fifth root.",
            0.4217: "That is the Gaussian kernel's width. Use the Epanechnikov kernel's constants.",
        },
        hints=[
            r"Use $h_*^5 = R(K) / (\sigma_K^4 R(p'') N)$.",
            r"$\sigma_K^4 = (\sigma_K^2)^2 = 1/25$.",
        ],
        explanation=r"It is 2.21 times the Gaussian kernel's 0.4217, and the ratio is the same for "
        r"every density and every $N$. This is how `select_bandwidth` converts between kernels. "
        r"Matching variances, as in lesson 4, gives nearly the same: $\sqrt5 = 2.24$.",
    )


def _data_factor() -> NumberExercise:
    def data_factor() -> float:
        return 10 ** (5 / 4)

    return NumberExercise(
        solution=data_factor,
        mistakes={
            10: "That is right for an error that falls as 1 / N. The kernel's falls more slowly.",
            10**0.8: "Ten times the data divides the error by that number, which is less than 10.",
            10**1.5: "That is the histogram's factor. The kernel's power is -4/5.",
            10 / 0.8: "The 4/5 is a power of N, not a factor in front of it.",
            10**5: "The width shrinks with the power -1/5, but the error with -4/5.",
        },
        hints=[
            "Multiplying $N$ by $c$ multiplies the least AMISE by $c^{-4/5}$.",
            "Solve $c^{-4/5} = 1/10$.",
        ],
        explanation=r"$c^{4/5} = 10$ gives $c = 10^{5/4}$. A right parametric model would need 10 "
        r"times the data, and a histogram $10^{3/2}$, about 32 times.",
    )


def _knn_bias() -> NumberExercise:
    def knn_bias() -> float:
        data_sets = np.random.default_rng(0).normal(size=(2000, 100))
        radii = np.sort(np.abs(data_sets - 2), axis=1)[:, 20 - 1]
        estimates = 20 / (2 * 100 * radii)
        return estimates.mean() - np.exp(-(2**2) / 2) / np.sqrt(2 * np.pi)

    return NumberExercise(
        solution=knn_bias,
        tolerance=0.05,
        mistakes={
            0.0885: "That is the mean of the estimates. Subtract the true density at 2.",
            -0.0346: "The bias is the mean minus the truth. Check the order.",
            0.123: "The interval reaches to both sides of x, so its length is twice the radius.",
            0.054: "That is the true density at 2. How far from it is the mean estimate?",
            0.0012: "That is the squared bias. Give the bias itself.",
        },
        hints=[
            "`np.random.default_rng().normal(size=(1000, 100))` has one data set in each row.",
            "Sort each row's distances from 2. The radius is at index 19. Average the 1000 "
            "estimates, and subtract $p(2)$.",
        ],
        explanation="The mean estimate is about 0.089, and the truth is 0.054: over 60% too high. "
        "To find 20 samples, the interval must reach far towards the centre, where the density is "
        "much higher.",
    )


split_error = _split_error()
peak_bias = _peak_bias()
more_data = ChoiceExercise(
    solution="b",
    mistakes={
        "a": "Look for N in the formula for the mean of the estimate. Is it there?",
        "c": "The variance has N in its denominator, and the bias has no N at all.",
        "d": "The variance falls as 1 / N. It is the standard deviation that falls to a tenth.",
    },
    hints=[
        "Which of the two formulas, for the bias and for the variance, contains $N$?",
        "In the figure with 15 estimates, keep $h$ fixed and move $N$ from 100 to 10000.",
    ],
    explanation="The mean of the estimate is the mean of one bump, whatever $N$ is, and the "
    "variance is that of one bump divided by $N$. To remove the bias too, shrink $h$ as $N$ grows.",
)
ise = _ise()
epanechnikov_h = _epanechnikov_h()
data_factor = _data_factor()
knn_bias = _knn_bias()
which_error = ChoiceExercise(
    solution="a",
    mistakes={
        "b": "An error that is the same in every data set is bias. Where do you see that?",
        "c": "Look at the tail again. Is the estimate on the same side of the truth every time?",
        "d": "Look at the peak again. Is any of the estimates too high there?",
    },
    hints=[
        "Bias stays the same from one data set to the next. Variance is the part that changes.",
        "In each place, count how many estimates are above the truth and how many are below.",
    ],
    explanation="Every estimate is too low at the narrow peak, so the main error there is bias. "
    "In the tail they lie on both sides of the truth, so the main error is variance. The peak "
    "needs a smaller $h$, and the tail a larger one. Lesson 7 gives each sample its own width.",
)
