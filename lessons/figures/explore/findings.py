"""What `explore` says of a column, above the figure and in its legend."""

import holoviews as hv
import numpy as np
from numpy.typing import ArrayLike

from lessons.estimators.rules import Pile
from lessons.figures import colors
from lessons.figures.explore.estimates import SEEN_SPILL, Estimates
from lessons.figures.explore.survey import Survey
from lessons.figures.layers import Axes, curve
from lessons.figures.tally import Range

MOST_NAMED = 3  # piles; the others are summed up


def on_recording(survey: Survey) -> list[str]:
    """The step, the heaps and the piles."""
    quantity, recording = survey.quantity, survey.recording
    found = [f"rounded to {quantity.length(recording.step)}"] if recording.step else []
    if survey.is_discrete:
        found.append(f"only {len(survey.whole.values)} different values")
    elif recording.grain > 1.5 * recording.step:
        found.append(f"many in steps of {quantity.length(recording.grain)}")
    return found + list(dict.fromkeys(pile_text(survey, pile) for pile in recording.piles))


def pile_text(survey: Survey, pile: Pile) -> str:
    unnamed = survey.recording.piles[MOST_NAMED:]
    if pile in unnamed and len(unnamed) > 1:
        return f"{_part(sum(p.count for p in unnamed), survey)} are on {len(unnamed)} other values"
    return f"{_part(pile.count, survey)} are exactly {_value(pile.value, survey)}"


def pile_line(x: ArrayLike, y: ArrayLike, label: str, axes: Axes) -> hv.Curve:
    return curve(x, y, label, colors.REGION, axes, line_dash="dashed")


def far_text(count: int) -> str:
    """It stays true when the view changes."""
    return (
        "1 far value needs another view"
        if count == 1
        else f"{count:,} far values need another view"
    )


def on_far_values(survey: Survey, window: Range) -> list[str]:
    values = survey.whole.values
    far = int(survey.whole.counts[(values < window[0]) | (values > window[1])].sum())
    if not far or survey.period:
        return []
    ends = " to ".join(_value(end, survey) for end in survey.whole.extent)
    return [f"{far_text(far)} (the full range is {ends})"]


def on_share(estimates: Estimates) -> list[str]:
    survey = estimates.survey
    part = _part(survey.rest.size, survey)
    return [f"the estimates are of the other {part}"] * bool(survey.piles)


def on_limits(estimates: Estimates) -> list[str]:
    """Where the estimates are reflected, and where they may need to be."""
    survey, found = estimates.survey, []
    if survey.period:
        return []
    least, greatest = survey.rest.extent
    areas = estimates.spilt((least - survey.step / 2, greatest + survey.step / 2))
    sides = ("floor", "least"), ("ceiling", "greatest")
    for limit, area, (side, last) in zip(estimates.limits, areas, sides, strict=True):
        if np.isfinite(limit):
            found.append(f"reflected at a {side} of {_value(limit, survey)}")
        # Chance alone leaves 1 / (N + 1) past the last of N samples.
        elif area > max(2 * SEEN_SPILL, 4 / survey.rest.size):
            found.append(f"{area:.0%} of Parzen's area is past the {last} value (see bounds=)")
    return found


def _part(count: int, survey: Survey) -> str:
    share = count / survey.whole.size
    return f"{share:.0%}" if 0.01 <= share <= 0.99 else f"{count:,}"


def _value(value: float, survey: Survey) -> str:
    return survey.quantity.value(value, float(np.ptp(survey.main)))
