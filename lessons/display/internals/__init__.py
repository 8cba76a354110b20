"""The adapter: the only code that uses what HoloViews and Bokeh do not document.

A new release of either library can break this package and nothing else. `objects` makes and reads
HoloViews objects, `plots` runs HoloViews' plot classes, `documents` writes Bokeh's models,
`notebook` sets the display hooks, and `shortcuts` speeds both libraries up.
"""
