"""Quick routes to the values that the estimators' formulas define.

Counts and distances are exact. A kernel sum differs from the direct sum by at most 1e-6 times the
estimate's peak. `sums.choose`, `cell_counts.choose` and `kth_distance.choose` pick the route.
"""
