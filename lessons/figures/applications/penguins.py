"""Telling penguin species apart by their bills, with each of the three estimators."""

import holoviews as hv
import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import softmax

from lessons.display import draggable
from lessons.estimators import KNN, Histogram, Parzen
from lessons.figures import colors
from lessons.figures.layers import heat
from lessons.figures.penguins import AXES, BILLS, NAMES, SPECIES
from lessons.figures.plane import (
    cell_centres,
    ellipse,
    grid,
    matched_h,
    matched_k,
    path,
    pixels,
    scatter,
)
from lessons.figures.sliders import control, figure, frame, holomap

TRAIN, TEST = np.split(np.random.default_rng(9).permutation(len(BILLS)), 2)
SPREAD = BILLS[TRAIN].std(axis=0, ddof=1)
BY_SPECIES = [BILLS[TRAIN][SPECIES[TRAIN] == index] for index in range(len(NAMES))]
UNDECIDED = len(NAMES)

LENGTHS, DEPTHS = (30.0, 62.0), (12.5, 22.5)
YOUR_BILL = (44.0, 17.5)
WIDTHS = (0.1, 0.2, 0.4, 0.7, 1.0, 1.5, 2.5, 4.0)


def neighbours(width: float) -> int:
    """The matching k, made odd so that ties are rare."""
    return matched_k(BILLS[TRAIN] / SPREAD, width) // 2 * 2 + 1


def scores(method: str, width: float, bills: np.ndarray) -> np.ndarray:
    """Numbers proportional to prior times density, with the species along the first axis."""
    if method == "histogram":
        corner = [LENGTHS[0], DEPTHS[0]]
        cells = (Histogram(own, h=width * SPREAD, x0=corner) for own in BY_SPECIES)
        return np.array([len(own) * p.pdf(bills) for own, p in zip(BY_SPECIES, cells, strict=True)])
    if method == "Parzen":
        h = matched_h(width) * SPREAD
        logs = [np.log(len(own)) + Parzen(own, h=h).logpdf(bills) for own in BY_SPECIES]
        return softmax(logs, axis=0)
    scaled = bills.reshape(-1, 2) / SPREAD
    radius = KNN(BILLS[TRAIN] / SPREAD, k=neighbours(width)).radius(scaled)
    reach = radius[:, None] * (1 + 1e-9)  # all birds on the ball's surface vote
    votes = [np.sum(cdist(scaled, own / SPREAD) <= reach, axis=1) for own in BY_SPECIES]
    return np.reshape(votes, (len(NAMES), *bills.shape[:-1]))


def classify(method: str, width: float, bills: np.ndarray) -> np.ndarray:
    """The index of the species with the top score, or UNDECIDED where it is shared."""
    score = scores(method, width, bills)
    leaders = score >= score.max(axis=0) * (1 - 1e-9)
    return np.where(leaders.sum(axis=0) == 1, score.argmax(axis=0), UNDECIDED)


def misses(method: str, width: float) -> tuple[np.ndarray, np.ndarray]:
    """The bills of the training birds, and of the test birds, that do not get their species."""
    missed = classify(method, width, BILLS) != SPECIES
    return BILLS[TRAIN][missed[TRAIN]], BILLS[TEST][missed[TEST]]


def species_marks(rows: np.ndarray | slice = slice(None)) -> list[hv.Scatter]:
    """These birds, in one layer for each species."""
    bills, species, markers = BILLS[rows], SPECIES[rows], ("circle", "triangle", "square")
    return [
        scatter(bills[species == j], name, colors.GROUPS[j], AXES, marker=markers[j], size=6)
        for j, name in enumerate(NAMES)
    ]


def cross(bill: tuple[float, float] = YOUR_BILL) -> hv.Scatter:
    style = {"marker": "x", "size": 12, "line_width": 3}
    return scatter(np.array(bill), "your penguin", colors.TRUTH, AXES, **style)


def known_birds() -> hv.Overlay:
    """The data of the lesson's question."""
    return figure(
        frame(
            *species_marks(), cross(), title="342 penguins, and yours", xlim=LENGTHS, ylim=DEPTHS
        ),
        description="Bill depth against bill length for three species. Your penguin lies between "
        "the Adelies and the Chinstraps, a little above the Gentoos.",
    )


def neighbour_vote() -> hv.HoloMap:
    """The ball around a bill that you move, and the species of the birds in it."""
    birds, spread = species_marks(), BILLS.std(axis=0, ddof=1)

    def draw(k: int, length: float, depth: float) -> hv.Overlay:
        distances = np.linalg.norm((BILLS - (length, depth)) / spread, axis=1)
        nearest = np.argsort(distances)[:k]
        ball = (length, depth) + ellipse(np.diag(spread**2), distances[nearest[-1]])
        votes = np.bincount(SPECIES[nearest], minlength=len(NAMES))
        return frame(
            *birds,
            path(ball, "ball", colors.KNN, AXES),
            cross((length, depth)),
            title="votes: " + ", ".join(f"{n} {v}" for n, v in zip(NAMES, votes, strict=True)),
            xlim=LENGTHS,
            ylim=DEPTHS,
        )

    frames = figure(
        holomap(
            draw,
            control("k", [1, 5, 15, 50, 150], 15),
            control("length", np.arange(36, 55, 2), 44),
            control("depth", np.arange(14.5, 21), 17.5),
        ),
        description="The ball that holds the k birds nearest to your penguin. With k = 15, most "
        "of them are Chinstraps. With k = 150, most are Adelies.",
    )
    return draggable(frames, "length", "depth")


def penguin_species() -> hv.HoloMap:
    """The species that each method gives to each bill."""
    birds, stranger = species_marks(TRAIN), cross()
    palette = (*colors.GROUPS[:UNDECIDED], "#FFFFFF")
    look = {"cmap": palette, "clim": (-0.5, UNDECIDED + 0.5), "alpha": 0.22, "colorbar": False}

    def draw(method: str, width: float) -> hv.Overlay:
        x, y = pixels(LENGTHS, 70), pixels(DEPTHS, 56)
        if method == "histogram":
            x, y = cell_centres(LENGTHS, width * SPREAD[0]), cell_centres(DEPTHS, width * SPREAD[1])
        setting = {
            "histogram": f"cell edge {width:g} sd",
            "Parzen": f"h = {matched_h(width):.2f} sd",
            "k-NN": f"k = {neighbours(width)}",
        }[method]
        training, test = misses(method, width)
        return frame(
            heat(x, y, classify(method, width, grid(x, y)), AXES, **look),
            *birds,
            scatter(test, "missed test bird", colors.TRUTH, AXES, size=8, fill_alpha=0),
            stranger,
            title=f"{setting}. Birds missed: training {len(training)}, test {len(test)}",
            xlim=LENGTHS,
            ylim=DEPTHS,
        )

    return figure(
        holomap(
            draw,
            control("method", ["histogram", "Parzen", "k-NN"], "Parzen"),
            control("width (sd)", WIDTHS, 0.7),
        ),
        description="Bill depth against bill length for 171 training penguins. The background "
        "shows the species chosen for each bill, and is white where there is no winner. Rings "
        "mark the test birds that are missed. Adelie bills are short and deep, Chinstrap long and "
        "deep, and Gentoo long and shallow.",
    )
