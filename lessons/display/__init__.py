"""Shows HoloViews objects with sliders that need no kernel and no network.

HoloViews renders one frame of each panel. The numbers of every frame travel once, and a small
script in `browser/` swaps them in. Nothing here knows about densities.
"""

import gc

from lessons.display.pause import collector_paused

# HoloViews, Bokeh and pandas load 300,000 objects that never die. Left in the collector's sight,
# they cost a notebook half a second.
with collector_paused():
    from lessons.display.description import describe
    from lessons.display.frames import check_frame_count
    from lessons.display.gestures import draggable, draw_again
    from lessons.display.output import figure_bundle, save, setup
    from lessons.display.runtime import FIGURE_TAG, runtime_script

    gc.freeze()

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
