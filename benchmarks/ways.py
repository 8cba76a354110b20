"""Ways in which people record data, each with random constants.

A way takes a generator and exact draws. It returns what is recorded, and its coarsest step. If it
changes the scale, it returns the unrecorded draws on the new scale too.
"""

import numpy as np

TUNED_ON = []


def tuned_on(way):
    TUNED_ON.append(way)
    return way


def to(x, step):
    return np.round(x / step) * step


def some(r, x, low, high):
    """A random part of the rows, from `low` to `high` of them."""
    return r.random(len(x)) < r.uniform(low, high)


def between(r, low, high):
    return np.exp(r.uniform(np.log(low), np.log(high)))


@tuned_on
def rounded(r, x):
    step = between(r, 0.02, 3)
    return to(x, step), step


@tuned_on
def coarsely_rounded(r, x):
    step = between(r, 3, 12)
    return to(x, step), step


@tuned_on
def converted_to_whole_units(r, x):
    step, unit = r.choice([2.54, 2.2046, 2.5, 3.2808]), between(r, 0.2, 1.5)
    return to(to(x, step * unit), unit), step * unit


@tuned_on
def converted_to_one_decimal(r, x):
    step, unit = r.choice([0.4536, 0.5556, 0.3048, 0.8333]), between(r, 0.5, 4)
    return to(to(x, step * unit), unit / 10), step * unit


@tuned_on
def converted_to_coarser_units(r, x):
    step, unit = r.choice([0.4536, 0.5556, 0.3937, 0.8333]), between(r, 0.1, 0.7)
    return to(to(x, step * unit), unit), unit


@tuned_on
def two_precisions(r, x):
    unit = between(r, 0.3, 1.5)
    return np.where(some(r, x, 0.3, 0.7), to(x, unit), to(x, 2.54 * unit)), 2.54 * unit


@tuned_on
def partly_rounded(r, x):
    step = between(r, 0.3, 5)
    return np.where(some(r, x, 0.2, 0.9), to(x, step), x), step


@tuned_on
def heaped(r, x):
    unit = between(r, 0.2, 1.2)
    return np.where(some(r, x, 0.15, 0.6), to(x, 5 * unit), to(x, unit)), 5 * unit


@tuned_on
def some_rows_repeated(r, x):
    return np.r_[x, np.repeat(x[some(r, x, 0.03, 0.4)], r.integers(1, 10))], 0


@tuned_on
def rounded_and_repeated(r, x):
    step = between(r, 0.05, 2)
    return to(some_rows_repeated(r, x)[0], step), step


@tuned_on
def with_codes(r, x):
    codes = r.choice(-999 + np.arange(r.integers(1, 4)), int(len(x) * r.uniform(0.02, 0.5)))
    step = r.choice([1e-9, 0.1, 1])
    return np.r_[to(x, step), codes], step


@tuned_on
def with_zeros(r, x):
    return np.r_[x, np.zeros(int(len(x) * between(r, 0.1, 4)))], 0


@tuned_on
def significant_digits(r, x):
    unit, digits = between(r, 0.1, 10), r.integers(2, 4)
    steps = 10 ** (np.floor(np.log10(np.abs(x * unit))) + 1 - digits) / unit
    return to(x, steps), np.quantile(steps, 0.9)


@tuned_on
def logs_of_counts(r, x):
    exact = np.maximum(x * between(r, 0.5, 10), 1)
    return np.log(exact.round()), 1 / np.quantile(exact, 0.1), np.log(exact)


@tuned_on
def reciprocals_of_rounded(r, x):
    exact = np.maximum(x * between(r, 0.5, 10), 1)
    return 1 / exact.round(), np.quantile(exact, 0.1) ** -2, 1 / exact


@tuned_on
def short_floats(r, x):
    offset = between(r, 1e5, 3e7)
    stored = (x + offset).astype(np.float32)
    return stored, float(np.spacing(stored.max())), x + offset


@tuned_on
def digit_preference(r, x):
    unit, choice = between(r, 0.2, 1), r.dirichlet([4, 3, 2, 2])
    return to(x, unit * r.choice([1, 2, 5, 10], len(x), p=choice)), 10 * unit


@tuned_on
def censored(r, x):
    step = r.choice([1e-9, 0.1, 1])
    return to(np.minimum(x, np.quantile(x, r.uniform(0.9, 0.99))), step), step


@tuned_on
def detection_limit(r, x):
    limit, step = np.quantile(x, r.uniform(0.02, 0.3)), r.choice([1e-9, 0.1, 1])
    stand_in = r.choice([0, limit / 2, limit])
    return np.where(x >= limit, to(x, step), stand_in), step


@tuned_on
def imputed_mean(r, x):
    step, missing = r.choice([1e-9, 0.1, 1]), some(r, x, 0.02, 0.3)
    mean = to(x.mean(), r.choice([1e-9, step]))
    return np.where(missing, mean, to(x, step)), step


@tuned_on
def imputed_group_means(r, x):
    step, missing = r.choice([1e-9, 0.1, 1]), some(r, x, 0.05, 0.3)
    means = r.normal(x.mean(), x.std() / 2, r.integers(2, 12))
    return np.where(missing, r.choice(means, len(x)), to(x, step)), step


@tuned_on
def merged_sources(r, x):
    steps, source = between(r, 0.5, 3) * r.uniform(0.1, 1, 3), r.integers(3, size=len(x))
    offsets = r.random(3)[source]
    return to(x - offsets, steps[source]) + offsets, steps.max()


@tuned_on
def bootstrap(r, x):
    return r.choice(x, int(len(x) * between(r, 0.7, 5))), 0


@tuned_on
def ratios_of_counts(r, x):
    fewest = r.integers(8, 40)
    exact, totals = (x - x.mean()) / 60 + 0.5, r.integers(fewest, 3 * fewest, len(x))
    return np.round(exact * totals) / totals, 1 / fewest, exact


@tuned_on
def rounded_down(r, x):
    step = between(r, 0.1, 6)
    return np.floor(x / step) * step, step


@tuned_on
def jittered_lattice(r, x):
    step = between(r, 0.3, 4)
    places, index = np.unique(np.round(x / step), return_inverse=True)
    return (step * (places + r.uniform(-1, 1, len(places)) * r.uniform(0.02, 0.3)))[index], step


@tuned_on
def standardised_lattice(r, x):
    step = between(r, 0.2, 4)
    mean, sd = x.mean(), x.std()
    return ((to(x, step) - mean) / sd).round(r.integers(2, 5)), step / sd, (x - mean) / sd


@tuned_on
def means_of_a_few_readings(r, x):
    step, readings = between(r, 0.5, 4), r.integers(1, 4, len(x))
    return to(x, step / readings), step


@tuned_on
def differences_of_rounded(r, x):
    step, start = between(r, 0.3, 3), r.uniform(0, 1000, len(x))
    return to(start + x, step) - to(start, step), step


@tuned_on
def square_roots_of_counts(r, x):
    exact = np.maximum(x * between(r, 0.3, 5), 1)
    return np.sqrt(exact.round()), 0.5 / np.sqrt(np.quantile(exact, 0.1)), np.sqrt(exact)


@tuned_on
def prices_ending_in_nine(r, x):
    unit = between(r, 0.3, 3)
    return np.where(some(r, x, 0.3, 0.8), to(x, unit) - unit / 100, to(x, unit / 100)), unit


@tuned_on
def coarser_when_large(r, x):
    step = between(r, 0.1, 0.8)
    return to(x, np.where(x > np.quantile(x, r.uniform(0.3, 0.8)), 5 * step, step)), 5 * step


@tuned_on
def last_value_carried_forward(r, x):
    rows = np.maximum.accumulate(np.arange(len(x)) * ~some(r, x, 0.1, 0.6))
    step = r.choice([1e-9, 0.1])
    return to(x[rows], step), step


@tuned_on
def stuck_sensor(r, x):
    step = r.choice([1e-9, 0.1, 1])
    return to(np.r_[x, np.repeat(x[:3], r.integers(5, len(x) // 5, 3))], step), step


@tuned_on
def winsorised(r, x):
    step, tail = r.choice([1e-9, 0.1, 1]), r.uniform(0.01, 0.08)
    return to(x.clip(*np.quantile(x, [tail, 1 - tail])), step), step


@tuned_on
def uneven_converter(r, x):
    """As an analogue-to-digital converter, whose codes differ in width."""
    step = between(r, 0.1, 1.5)
    places = np.arange(x.min() // step - 1, x.max() // step + 3)
    cuts = step * (places + r.uniform(-0.2, 0.2, len(places)))
    return step * (places[cuts.searchsorted(x)] - 0.5), step


@tuned_on
def rounded_twice(r, x):
    step = between(r, 0.3, 3)
    return np.round(np.round(x / step * 10) / 10) * step, step


@tuned_on
def a_few_exact_rows(r, x):
    step = between(r, 0.3, 4)
    return np.where(some(r, x, 0.002, 0.05), x, to(x, step)), step


@tuned_on
def heaped_with_codes(r, x):
    recorded, step = heaped(r, x)
    return np.r_[recorded, r.choice([997, 998, 999], len(x) // 10)], step


@tuned_on
def half_floats(r, x):
    stored = (x * between(r, 0.1, 50)).astype(np.float16)
    unit = np.median(stored.astype(float) / x)
    return stored, float(np.spacing(np.quantile(stored, 0.9).astype(np.float16))), x * unit


@tuned_on
def feet_and_inches(r, x):
    """Whole inches, with a taste for whole feet, stored as whole centimetres."""
    inch = between(r, 0.3, 1)
    measured = np.where(some(r, x, 0.05, 0.2), to(x, 12 * inch), to(x, inch))
    return to(measured, inch / 2.54), 12 * inch


@tuned_on
def midpoints_of_classes(r, x):
    width = between(r, 1, 4)
    cuts = x.min() + width * np.append(
        0, np.cumsum(r.choice([1, 1.5, 2], int(np.ptp(x) / width) + 2))
    )
    index = cuts.searchsorted(x, side="right")
    return (cuts[index - 1] + cuts[index]) / 2, 2 * width


@tuned_on
def speeds_from_whole_seconds(r, x):
    seconds = between(r, 30, 400) * np.median(x) / np.maximum(x, 1)
    exact = np.maximum(x, 1)
    distance = seconds[0] * exact[0]
    return distance / np.maximum(seconds.round(), 1), np.quantile(exact, 0.9) ** 2 / distance, exact


@tuned_on
def hot_deck(r, x):
    step, missing = r.choice([1e-9, 0.1, 1]), some(r, x, 0.05, 0.4)
    return to(np.where(missing, r.choice(x[~missing], len(x)), x), step), step


@tuned_on
def default_left_in_a_form(r, x):
    step = between(r, 0.2, 2)
    return to(np.where(some(r, x, 0.01, 0.2), to(r.choice(x), 10), x), step), step


@tuned_on
def weekends_moved_to_monday(r, x):
    day = between(r, 0.1, 0.6)
    days = np.round(x / day)
    return day * np.where(days % 7 > 4, days + 7 - days % 7, days), 3 * day


@tuned_on
def rounded_then_taxed(r, x):
    step, rates = between(r, 0.5, 3), r.choice(1 + r.uniform(0, 0.2, 3), len(x))
    return (to(x / rates, step) * rates).round(2), step * rates.max()


@tuned_on
def file_appended_twice(r, x):
    step = r.choice([1e-9, 0.1, 1])
    return to(np.r_[x, x[: int(len(x) * r.uniform(0.3, 1))]], step), step


@tuned_on
def missing_codes_of_a_converter(r, x):
    step = between(r, 0.1, 0.8)
    codes = np.round(x / step)
    return step * (codes - (codes % r.choice([4, 8, 16]) == 0)), 2 * step


@tuned_on
def interpolated_gaps(r, x):
    """Some values are the mean of two readings."""
    step = between(r, 0.5, 4)
    return np.where(some(r, x, 0.03, 0.3), to(x, step / 2), to(x, step)), step


@tuned_on
def minutes_near_quarter_hours(r, x):
    minute, choice = between(r, 0.05, 0.25), r.dirichlet([4, 4, 2, 1])
    return to(x, minute * r.choice([1, 5, 15, 30], len(x), p=choice)), 30 * minute


@tuned_on
def stones_and_pounds(r, x):
    pound = between(r, 0.15, 0.6)
    told = to(x, pound * r.choice([1, 7, 14], len(x), p=r.dirichlet([6, 2, 2])))
    return to(told, pound / 4.536), 14 * pound


@tuned_on
def blood_pressure(r, x):
    """Even numbers, with a taste for tens."""
    unit = between(r, 0.4, 0.9)
    return np.where(some(r, x, 0.05, 0.5), to(x, 10 * unit), to(x, 2 * unit)), 10 * unit


@tuned_on
def an_avoided_digit(r, x):
    unit = between(r, 0.1, 0.7)
    whole = np.round(x / unit)
    moves = (whole % 10 == 4) & some(r, x, 0.4, 1)
    return unit * (whole + moves * r.choice([-1, 1], len(x))), 2 * unit


@tuned_on
def billed_with_a_minimum(r, x):
    step = between(r, 0.2, 3)
    return np.ceil(np.maximum(x, np.quantile(x, r.uniform(0.02, 0.2))) / step) * step, step


@tuned_on
def body_mass_index(r, x):
    """A rounded weight over the square of a rounded height."""
    step, heights = between(r, 0.3, 3), r.normal(1, 0.05, len(x))
    heights = to(heights, between(r, 0.005, 0.03))
    return to(x * heights**2, step) / heights**2, step


@tuned_on
def scale_with_skipped_items(r, x):
    """The mean of the items that were answered."""
    items = r.integers(5, 20)
    step, answered = between(r, 0.5, 3), items - r.binomial(3, r.uniform(0.02, 0.2), len(x))
    return to(x, step * items / answered), step * items / answered.min()


@tuned_on
def lifted_to_the_pass_mark(r, x):
    step = between(r, 0.3, 1)
    marks, line = to(x, step), to(np.quantile(x, r.uniform(0.1, 0.3)), step)
    is_near = (marks < line) & (marks > line - 2.5 * step) & some(r, x, 0.3, 0.9)
    return np.where(is_near, line, marks), 3 * step


@tuned_on
def rows_multiplied_by_a_join(r, x):
    step = r.choice([1e-9, 0.1, 1])
    return to(np.repeat(x, r.geometric(r.uniform(0.2, 0.8), len(x))), step), step


@tuned_on
def top_coded_by_the_mean(r, x):
    step, is_top = r.choice([1e-9, 0.1, 1]), x > np.quantile(x, r.uniform(0.9, 0.98))
    return np.where(is_top, x[is_top].mean(), to(x, step)), step


@tuned_on
def means_of_neighbours(r, x):
    """Each few neighbours share their mean, to keep people anonymous."""
    group = np.arange(len(x)) // r.integers(3, 6)
    return (np.bincount(group, np.sort(x)) / np.bincount(group))[group], 0


@tuned_on
def from_whole_decibels(r, x):
    exact, ratio = np.maximum(x, 1), between(r, 0.3, 3) / np.median(x)
    return np.exp(to(np.log(exact), ratio)), ratio * np.quantile(exact, 0.9), exact


@tuned_on
def brackets_for_some(r, x):
    step, bracket = r.choice([1e-9, 0.1, 1]), between(r, 3, 8)
    middles = to(x - bracket / 2, bracket) + bracket / 2
    return np.where(some(r, x, 0.05, 0.4), middles, to(x, step)), bracket


@tuned_on
def short_float_differences(r, x):
    step, start = between(r, 0.2, 3), r.uniform(0, 1000, len(x))
    return to(start + x, step).astype(np.float32) - to(start, step).astype(np.float32), step


@tuned_on
def codes_at_both_ends(r, x):
    step = r.choice([1e-9, 0.1, 1])
    codes = r.choice([-9, -8, -1, 9999], int(len(x) * r.uniform(0.05, 0.4)))
    return np.r_[to(x, step), codes], step


@tuned_on
def households(r, x):
    """Every member has the household's value."""
    step = r.choice([1e-9, 0.1, 1])
    return to(np.repeat(x, 1 + r.poisson(r.uniform(0.5, 2), len(x))), step), step
