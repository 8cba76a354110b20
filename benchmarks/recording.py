"""Whether the defaults see through the ways in which people record data.

Each case draws from a smooth density, records the draws in some way with random constants, and
compares the default h with a reference: the default h of the unrecorded draws, or half the coarsest
step if that is more. It also looks for a comb in the default histogram.
"""

import numpy as np
from scipy import stats

from benchmarks.measure import print_table
from benchmarks.other_ways import HELD_OUT
from benchmarks.ways import TUNED_ON
from lessons.estimators.rules import select_bandwidth, select_edges

SEED = 404  # not one that the rules were tuned on
SIZES = (300, 1000, 5000, 50_000)
# Each has a spread of about 10, and is positive but for a rare draw.
SHAPES = {
    "normal": lambda r, n: r.normal(70, 10, n),
    "two groups": lambda r, n: r.normal(np.where(r.random(n) < 0.55, 62, 80), 5),
    "gamma": lambda r, n: 20 + r.gamma(4, 5, n),
    "lognormal": lambda r, n: r.lognormal(3, 0.5, n),
    "Student's t": lambda r, n: 150 + 8 * r.standard_t(5, n),
}
# Their own h is set by a jump or a narrow peak, which a recording may hide for good.
SHARP_SHAPES = {
    "exponential": lambda r, n: 5 + r.exponential(10, n),
    "uniform": lambda r, n: r.uniform(30, 65, n),
    "gamma of shape 2": lambda r, n: 5 + r.gamma(2, 7, n),
    "three groups": lambda r, n: r.normal(r.choice([45, 62, 85], n, p=[0.3, 0.45, 0.25]), 4),
}


def teeth(recorded, unrecorded):
    """How many bars of the default histogram are teeth or gaps that the recording made.

    Such a bar stands above both neighbours, or below both, by 10% and by 4 standard errors, while
    the same bar of the unrecorded draws does not by half of that. Three of them make a comb.
    """
    [edges] = select_edges(recorded)
    recorded = np.asarray(recorded, dtype=float)

    def stands_out(x, errors, part):
        counts = np.histogram(x, edges)[0] * np.median(np.diff(edges)) / np.diff(edges)
        bar, sides = counts[1:-1], np.stack([counts[:-2], counts[2:]])
        margin = np.maximum(errors * np.sqrt(bar + sides), part * np.maximum(bar, sides))
        return (bar - sides > margin).all(axis=0) | (sides - bar > margin).all(axis=0)

    # Copies are noise, but no comb: the errors grow with them.
    copies = max(len(recorded) / len(unrecorded), 1)
    made = stands_out(recorded, 4 * copies, 0.1) & ~stands_out(unrecorded, 2, 0.05)
    return int(made.sum())


def case(way, shape, n, repeat=0, seed=SEED):
    """The default h over its reference, and whether the default histogram has a comb."""
    r = np.random.default_rng([seed, *way.__name__.encode(), *shape.encode(), n, repeat])
    x = (SHAPES | SHARP_SHAPES)[shape](r, n)
    recorded, step, unrecorded = (*way(r, x), x)[:3]
    reference = max(select_bandwidth(unrecorded), step / 2)
    return select_bandwidth(recorded) / reference, teeth(recorded, unrecorded) >= 3


def summary(name, cases):
    ratios, combs = np.array(cases).T
    off = np.maximum(ratios, 1 / ratios)
    within = f"{np.mean(off <= 1.5):.1%}"
    spread = ratios.min(), stats.gmean(ratios), ratios.max()
    return name, len(off), within, int(np.sum(off > 2.5)), *spread, int(combs.sum())


def rows(ways, shapes=SHAPES, repeats=2):
    everything = []
    for way in ways:
        cases = [case(way, s, n, i) for s in shapes for n in SIZES for i in range(repeats)]
        everything += cases
        yield summary(way.__name__.replace("_", " ").capitalize(), cases)
    yield summary("**All**", everything)


def main():
    header = ["Recording", "Cases", "Within 1.5x", "2.5x off", "Least", "Mean", "Most", "Combs"]
    print_table("Default h / reference: the ways that it was tuned on", header, rows(TUNED_ON))
    print_table("Default h / reference: ways that it was not tuned on", header, rows(HELD_OUT))
    sharp = rows(TUNED_ON + HELD_OUT, SHARP_SHAPES, repeats=1)
    print_table("Default h / reference: all ways, on sharp shapes", header, sharp)


if __name__ == "__main__":
    main()
