"""From whatever holds numbers to an array of floats. Anything else is refused, with the remedy."""

import math
import re
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessons.estimators.arrays import EPSILON, Array, Mask
from lessons.estimators.labels import column_names, is_pandas

_DATES_TO_NUMBERS = "Convert them to a unit: (dates - dates.min()) / np.timedelta64(1, 'D')."


def as_numbers(values: Any, name: str) -> tuple[Array, float]:
    """Real numbers as float64, with NaN for what is missing, and their own dtype's precision."""
    if type(values) is np.ndarray and values.dtype == np.float64:
        return values, EPSILON
    values, dtypes = _without_records(values)
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"The rows of {name} differ in length. Give a full table.") from error
    epsilon = EPSILON
    for dtype in dtypes or [array.dtype]:  # of a table's columns, the coarsest decides
        if getattr(dtype, "kind", None) == "f" and dtype.itemsize < 8:
            epsilon = max(epsilon, float(np.finfo(f"f{dtype.itemsize}").eps))
    if array.dtype.kind == "O":
        _require_no_text(array, name)
        array = np.array([_as_float(item, name) for item in array.flat]).reshape(array.shape)
    elif array.dtype.kind not in "biuf" and array.size:
        _require_no_text(array, name)
        raise _not_numbers(array.flat[0], name)
    array = array.astype(float, copy=False)
    if isinstance(values, np.ma.MaskedArray):
        array = np.where(np.ma.getmaskarray(values), np.nan, array)
    return array, epsilon


def masked_rows(values: Any, n: int) -> Mask | None:
    if type(values) is np.ndarray and values.dtype.names is None:
        return None
    values, _ = _without_records(values)
    if isinstance(values, np.ma.MaskedArray):
        return np.asarray(np.ma.getmaskarray(values).reshape(n, -1).any(axis=1))
    return None


def _without_records(values: Any) -> tuple[Any, list[Any]]:
    """Named records, such as an astropy Table, as a masked table; and any table's dtypes."""
    names = column_names(values)
    if names is None:
        return values, []
    if is_pandas(values):
        return values, [getattr(dtype, "subtype", dtype) for dtype in values.dtypes]  # if sparse
    columns = [np.ma.array(np.asarray(values[n]), mask=np.ma.getmask(values[n])) for n in names]
    return np.ma.stack(columns, axis=-1), [column.dtype for column in columns]


def _as_float(item: Any, name: str) -> float:
    if item is None or item is np.ma.masked or type(item).__name__ == "NAType":  # pd.NA
        return np.nan
    if isinstance(item, Number | np.bool_) and not np.iscomplexobj(item):  # type: ignore[arg-type]
        return float(item)  # type: ignore[arg-type]
    raise _not_numbers(item, name)


def _require_no_text(array: NDArray[Any], name: str) -> None:
    """One stray word turns a whole column into text, so quote that word and not the first."""
    items = array.flat if array.dtype.kind in "OSU" else ()
    texts = [str(item) for item in items if isinstance(item, str | bytes)]
    if not texts:
        return
    culprit = next((text for text in texts if not _reads_as_a_number(text)), None)
    if culprit is None:
        remedy = "Convert it with .astype(float)."
    elif re.match(r"\s*\d+[-/.]\d\d?[-/.]\d+", culprit):
        remedy = f"Read dates with pd.to_datetime. {_DATES_TO_NUMBERS}"
    elif re.search(r"\d,\d", culprit):
        remedy = "If a file has decimal commas, read it with pd.read_csv(..., decimal=',')."
    else:
        remedy = (
            "Give only columns of numbers. If that text marks a missing value, read the file with "
            "pd.read_csv(..., na_values=[that text])."
        )
    found = (texts[0] if culprit is None else culprit)[:40]
    raise TypeError(f"{name} must be real numbers, not text such as {found!r}. {remedy}")


def _reads_as_a_number(text: str) -> bool:
    try:
        return math.isfinite(float(text))
    except ValueError:
        return False


def _not_numbers(item: Any, name: str) -> TypeError:
    if isinstance(item, np.datetime64 | np.timedelta64) or hasattr(item, "isoformat"):
        found = "dates or times"
        remedy = _DATES_TO_NUMBERS
    elif np.iscomplexobj(item):
        found, remedy = "complex numbers", "Use the real and imaginary parts as two columns."
    else:
        found, remedy = f"a {type(item).__name__}", "Give a list, an array or a column of numbers."
    return TypeError(f"{name} must be real numbers, not {found}. {remedy}")
