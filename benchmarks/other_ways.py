"""Ways of recording that no rule was tuned on. Move one to `ways` before you mend a rule for it."""

import numpy as np

from benchmarks.ways import between, some, to

HELD_OUT = []


def held_out(way):
    HELD_OUT.append(way)
    return way


@held_out
def truncated_after_conversion(r, x):
    step, unit = r.choice([1.609, 1.852, 3.785, 2.835]), between(r, 0.2, 1)
    return np.floor(to(x, step * unit) / unit) * unit, step * unit


@held_out
def converted_there_and_back(r, x):
    unit, other = between(r, 0.2, 1), r.uniform(1.1, 3)
    return to(to(to(x, unit), other * unit), unit), other * unit


@held_out
def ages_from_birth_years(r, x):
    """Some people give a round age, and others a round year of birth."""
    year, kind = between(r, 0.4, 1), r.choice(3, len(x), p=r.dirichlet([8, 2, 2]))
    offset = year * r.integers(1, 5) * (kind == 2)
    return to(x - offset, year * np.where(kind, 5, 1)) + offset, 5 * year


@held_out
def halves_and_wholes(r, x):
    whole = between(r, 1, 4)
    return to(x, whole * r.choice([0.1, 0.5, 1], len(x), p=r.dirichlet([3, 3, 3]))), whole


@held_out
def monthly_or_yearly_pay(r, x):
    step = between(r, 0.5, 3)
    return to(x, step * r.choice([1, 1.2, 0.52], len(x), p=r.dirichlet([4, 4, 2]))), 1.2 * step


@held_out
def one_office_rounds_down(r, x):
    step = between(r, 0.5, 3)
    return np.where(some(r, x, 0.3, 0.7), np.floor(x / step) * step, to(x, step / 10)), step


@held_out
def code_among_the_values(r, x):
    step = r.choice([1e-9, 0.1, 1])
    code = to(np.quantile(x, r.uniform(0.9, 0.999)), 1)
    return np.where(some(r, x, 0.02, 0.3), code, to(x, step)), step


@held_out
def imputed_median(r, x):
    step = between(r, 0.05, 2)
    return to(np.where(some(r, x, 0.02, 0.3), np.median(x), x), step), step


@held_out
def one_byte_each(r, x):
    step = np.ptp(x) / r.choice([63, 127, 255])
    return (to(x - x.min(), step) + x.min()).astype(np.float32).round(3), step


@held_out
def partly_through_short_floats(r, x):
    step = between(r, 0.1, 3)
    return np.where(some(r, x, 0.2, 0.8), to(x, step).astype(np.float32), to(x, step)), step


@held_out
def rounded_with_a_trace_of_noise(r, x):
    step = between(r, 0.5, 4)
    return to(x, step) + step * between(r, 1e-8, 1e-3) * r.normal(size=len(x)), step


@held_out
def angles_from_whole_components(r, x):
    angles, length = (x - x.mean()) / 40, between(r, 30, 200) * r.uniform(1, 1.5, len(x))
    angles = angles.clip(-3, 3)
    found = np.arctan2(np.round(length * np.sin(angles)), np.round(length * np.cos(angles)))
    return found, 1 / length.min(), angles


@held_out
def centred_within_groups(r, x):
    step, offsets = between(r, 0.5, 3), r.choice(r.uniform(0, 10, r.integers(2, 9)), len(x))
    return to(x + offsets, step) - offsets, step


@held_out
def zeros_and_rounding(r, x):
    step = between(r, 0.1, 2)
    return np.r_[to(x, step), np.zeros(int(len(x) * between(r, 0.1, 2)))], step
