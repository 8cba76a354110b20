"""The core figures' cost, and our display beside stock HoloViews at its best."""

import re
import statistics
import tempfile
import time
from functools import partial
from importlib import import_module
from pathlib import Path

import holoviews as hv
import nbformat
import numpy as np

import lessons
from benchmarks.measure import best_time, print_table
from lessons.display import figure_bundle
from tests.support.browser import launch_chromium, offline_visit
from tests.support.notebooks import NOTEBOOKS, code_cells, topic

STOCK_LIMIT = 500
MEDIAN_FRAMES = 56  # of the course's figures that have controls

# The time from each key press to the last stroke on a canvas that follows it.
STOPWATCH = """
addEventListener("keydown", key => { window.pressed = key.timeStamp; window.painted = 0; }, true);
const stroke = CanvasRenderingContext2D.prototype.stroke;
CanvasRenderingContext2D.prototype.stroke = function (...parts) {
    stroke.apply(this, parts);
    window.painted = performance.now();
};
"""


def core_figures():
    """The functions that the cells of lessons 1 to 4 end with."""
    for path in NOTEBOOKS[1:5]:
        module = import_module(f"lessons.figures.{topic(path)}")
        code = "\n".join(cell.source for cell in code_cells(nbformat.read(path, as_version=4)))
        names = dict.fromkeys(re.findall(r"^figures\.(\w+)\(", code, re.MULTILINE))
        yield from (getattr(module, name) for name in names)


def core_costs():
    """For each figure, with no argument: its name, frames, seconds to build and pack, and bytes."""
    figure_bundle(hv.Curve([0, 1]) * hv.Scatter([0, 1]))  # the first plot loads modules
    for make in core_figures():
        start = time.process_time()
        figure = make()
        built = time.process_time()
        bundle = figure_bundle(figure)
        packed = time.process_time()
        frames = int(bundle["text/plain"].split()[2])
        yield make.__name__, frames, built - start, packed - built, len(bundle["text/html"])


def print_core_figures():
    costs = list(core_costs())
    _, frames, building, packing, sizes = zip(*costs, strict=True)
    total = "all", sum(frames), sum(building), sum(packing), sum(sizes)
    rows = [
        (name, count, build, pack, 1e3 * (build + pack) / count, size / 1e3)
        for name, count, build, pack, size in [*costs, total]
    ]
    header = ["Figure", "Frames", "Build (s)", "Pack (s)", "ms a frame", "kB"]
    print_table("The figures of lessons 1 to 4, in CPU time", header, rows)
    each, fixed = statistics.linear_regression(frames, packing)
    print(f"\nPacking takes about {1e3 * fixed:.0f} ms a figure and {1e3 * each:.2f} ms a frame.")


def sweep_figure(count):
    """A 400-point curve over a fixed one."""
    x = np.linspace(-5, 5, 400)

    def bell(h):
        return hv.Curve((x, np.exp(-0.5 * (x / h) ** 2) / h))

    frames = hv.HoloMap({h: bell(h) for h in np.linspace(0.5, 2, count)}, kdims="h")
    return (frames * bell(1)).opts(hv.opts.Curve(xlim=(-5, 5), ylim=(0, 2)))


def at_its_best(figure):
    return figure.opts(hv.opts.Curve(framewise=True), clone=True)


def measured(display, figure):
    """Seconds and bytes."""
    pages = []
    seconds = best_time(lambda: pages.append(display(figure)["text/html"]), budget=4)
    return seconds, len(pages[0])


def display_rows():
    renderer = hv.renderer("bokeh")
    for count in (MEDIAN_FRAMES, 500, 2000):
        figure = sweep_figure(count)
        seconds, size = measured(figure_bundle, figure)
        row = [count, seconds, 1e3 * seconds / count, size / 1e3]
        if count > STOCK_LIMIT:
            yield [*row, "refused", "", "", ""]
            continue
        stock = measured(lambda f: renderer.components(f, comm=False)[0], at_its_best(figure))
        yield [*row, stock[0], stock[1] / 1e3, stock[0] / seconds, stock[1] / size]


def slow_kind_rows(count=300):
    """Frames that the quick path cannot serve in full."""
    curves = sweep_figure(count).opts(hv.opts.Curve(xlim=(None, None), ylim=(None, None)))
    heights = np.random.default_rng(0).random((count, 8))
    bars = hv.HoloMap({j: hv.Bars((list("abcdefgh"), row)) for j, row in enumerate(heights)})
    for name, figure in ("`framewise=True`, with no limits", at_its_best(curves)), ("Bars", bars):
        yield name, 1e3 * measured(figure_bundle, figure)[0] / count


def repaint_ms(browser, path, handle):
    with offline_visit(browser) as visit:
        page = visit.page
        page.add_init_script(STOPWATCH)
        page.goto(path.as_uri())
        page.wait_for_function("window.painted > 0")
        page.locator(handle).focus()
        delays = []
        for press in range(60):
            page.wait_for_timeout(120 + press % 17)  # out of step with the screen's refresh
            page.keyboard.press("ArrowRight")
            page.wait_for_function("window.painted > 0")
            page.wait_for_timeout(80)
            delays.append(page.evaluate("painted - pressed"))
        return statistics.median(delays)


def repaint_rows():
    figure = sweep_figure(100)
    with tempfile.TemporaryDirectory() as folder, launch_chromium() as browser:
        ours, stock = Path(folder, "ours.html"), Path(folder, "stock.html")
        saving = best_time(partial(lessons.save, figure, ours))
        delay = repaint_ms(browser, ours, "input")
        save_stock = partial(hv.save, at_its_best(figure), stock, resources="inline")
        for webgl, name in ((True, "as it comes (WebGL)"), (False, "with WebGL off")):
            hv.renderer("bokeh").webgl = webgl
            stock_saving = best_time(save_stock)
            stock_delay = repaint_ms(browser, stock, ".noUi-handle")
            yield (
                f"key press to repaint (ms), stock {name}",
                delay,
                stock_delay,
                stock_delay / delay,
            )
    yield "save to a file (s)", saving, stock_saving, stock_saving / saving


def main():
    print_core_figures()
    header = ["Frames", "Ours (s)", "ms a frame", "kB", "Stock (s)", "kB", "Faster", "Smaller"]
    print_table("Displaying a HoloMap", header, display_rows())
    print_table("Slower kinds of frame", ["Kind", "ms a frame"], slow_kind_rows())
    print_table("A figure of 100 frames", ["Work", "Ours", "Stock", "Faster"], repaint_rows())


if __name__ == "__main__":
    main()
