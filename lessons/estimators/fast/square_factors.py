"""Squared distances by one matrix product: |q - p|^2 = |q|^2 - 2 q.p + |p|^2.

The terms cancel, so both q and p must be measured from a point close by. Their coordinates run
along the first axis, and so do the factors.
"""

import numpy as np

from lessons.estimators.arrays import Array


def of_queries(q: Array) -> Array:
    return np.array([*q, np.square(q).sum(axis=0), np.ones(q.shape[1:])])


def of_bumps(p: Array, scales: Array | None) -> Array:
    """The product is then in units of each bump's own scale."""
    factors = np.array([*(-2 * p), np.ones(p.shape[1:]), np.square(p).sum(axis=0)])
    return factors if scales is None else factors / np.square(scales).reshape(p.shape[1:])
