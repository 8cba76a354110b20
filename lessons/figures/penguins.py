"""The bills of the 342 penguins that have all their measurements, as points in the plane."""

import numpy as np

from lessons.data import load

_TABLE = load("penguins").dropna()
BILLS = _TABLE[["bill_length_mm", "bill_depth_mm"]].to_numpy()
NAMES, SPECIES = np.unique(_TABLE["species"], return_inverse=True)
AXES = ("bill length (mm)", "bill depth (mm)")
