"""Shows HoloViews objects with sliders that need no kernel and no network.

HoloViews renders one frame of each panel. The numbers of every frame travel once, and a small
script in `browser/` swaps them in. Nothing here knows about densities.
"""

from lessons.display.pause import collector_paused

# HoloViews, Bokeh and pandas load 300,000 objects that never die, so a collection is wasted.
# gc.freeze() would save more, but it would also keep the user's own cycles for ever.
with collector_paused():
    from lessons.display.description import describe
    from lessons.display.frames import check_frame_count
    from lessons.display.gestures import draggable, draw_again
    from lessons.display.output import figure_bundle, save, setup
    from lessons.display.runtime import FIGURE_TAG, runtime_script

__all__ = [
    "FIGURE_TAG",
    "check_frame_count",
    "describe",
    "draggable",
    "draw_again",
    "figure_bundle",
    "runtime_script",
    "save",
    "setup",
]
