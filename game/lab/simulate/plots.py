"""A run as one figure: the escape curve, the histogram of steps, and a heat map for each walker."""

import io
import warnings
from collections import Counter
from collections.abc import Sequence
from typing import Any, Final

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from game.errors import printable
from game.lab.simulate.heat_map_counts import Visits
from game.lab.simulate.summary import Summary
from game.lab.simulate.tally import percentiles
from game.lab.simulate.terminal_report import settings_of

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS: Final = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#000000")
_MARKERS: Final = "osD^v<>"
_STYLE: Final[Any] = {
    "text.parse_math": False,  # Names come from users, so a $ must not start a formula.
    "text.usetex": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "legend.frameon": False,
}
_MOST_BINS: Final = 60
_MAPS_A_ROW: Final = 6


def draw_plot(
    title: str, summaries: Sequence[Summary], focus: Sequence[Summary], visits: Visits, suffix: str, maker: str
) -> bytes:
    """`focus` holds the one summary for each walker that the histogram and the heat maps show."""
    settings = settings_of(summaries)
    names, by_walker = list(map(_name_of, settings)), [summaries[walker :: len(focus)] for walker in range(len(focus))]
    varied = bool(settings[0].keys() - {"walls"})
    at = f" at {name}" if (name := names[summaries.index(focus[0])]) else ""
    height = 9 if varied else 4.2
    map_rows = -(-len(focus) // _MAPS_A_ROW)
    with mpl.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure = Figure(figsize=(11, height + 3 * map_rows), dpi=110, layout="constrained")
        figure.suptitle(printable(title), fontweight="bold")
        charts, maps = figure.subfigures(2, squeeze=False, height_ratios=(height, 3 * map_rows)).flat
        if varied:
            shares, means, steps = charts.subplots(3, height_ratios=(2, 3, 2))
            _compare(shares, means, by_walker, names[:: len(focus)])
        else:
            shares, steps = charts.subplots(1, 2)
            _escapes(shares, by_walker)
        _histogram(steps, focus, f"Steps to escape{at}")
        maps.suptitle(f"Mean visits to each tile{at}, over {visits.mazes:,} of the mazes")
        _heat_maps(maps, focus, visits, map_rows)
        picture, key = io.BytesIO(), "Software" if suffix == ".png" else "Creator"
        figure.savefig(picture, format=suffix.removeprefix("."), metadata={key: maker})
    return picture.getvalue()


def _colour(walker: int) -> str:
    return _COLOURS[walker % len(_COLOURS)]


def _name_of(setting: dict[str, str]) -> str:
    return " ".join(f"walls {value}" if name == "walls" else value for name, value in setting.items() if value)


def _shares_escaped(summaries: Sequence[Summary]) -> tuple[Any, Any]:
    """The share of mazes escaped in each summary, and its error bars."""
    shares = np.array([summary.escaped / summary.mazes for summary in summaries])
    return shares, abs(np.transpose([summary.intervals["escaped"] for summary in summaries]) - shares)


def _compare(escapes: Axes, steps: Axes, by_walker: list[Sequence[Summary]], names: Sequence[str]) -> None:
    """A group of bars for each kind and size. Most kinds always have a way out, so it is the steps that differ."""
    width = 0.8 / len(by_walker)
    for walker, summaries in enumerate(by_walker):
        places = np.arange(len(names)) + width * (walker + 0.5) - 0.4
        shares, errors = _shares_escaped(summaries)
        escapes.bar(places, shares, width, yerr=errors, color=_colour(walker))
        steps.bar(places, [summary.mean_steps or 0 for summary in summaries], width, color=_colour(walker))
    escapes.set(title="Mazes escaped, with 95% intervals", xticks=[])
    escapes.yaxis.set_major_formatter(PercentFormatter(1))
    steps.set_title("Mean steps to escape")
    steps.set_xticks(range(len(names)), names, rotation=40, ha="right", rotation_mode="anchor", fontsize="small")


def _escapes(axes: Axes, by_walker: list[Sequence[Summary]]) -> None:
    swept = len(by_walker[0]) > 1
    for walker, unsorted in enumerate(by_walker):
        curve = sorted(unsorted, key=lambda summary: summary.walls or 0)
        shares, errors = _shares_escaped(curve)
        if swept:
            # Curves often coincide, so each has a smaller marker than the one before.
            marker, size = _MARKERS[walker % len(_MARKERS)], 4 + 1.5 * (len(by_walker) - 1 - walker)
            walls = [summary.walls or 0 for summary in curve]
            axes.errorbar(
                walls, shares, errors, color=_colour(walker), mfc="white", linewidth=1.2, marker=marker, ms=size
            )
        else:
            bars = axes.bar(walker, shares, 0.6, yerr=errors, color=_colour(walker), capsize=4)
            axes.bar_label(bars, fmt="{:.1%}", padding=2)
    if swept:
        axes.set_xlabel("wall probability")
    else:
        axes.set_xticks(range(len(by_walker)), [printable(curve[0].walker) for curve in by_walker])
        axes.set_xlim(-0.8, len(by_walker) - 0.2)
    axes.set(title="Mazes escaped, with 95% intervals", ylim=(-0.03 if swept else 0, 1.08))
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _histogram(axes: Axes, focus: Sequence[Summary], title: str) -> None:
    axes.set(title=title, xlabel="steps", ylabel="share of escapes")
    counts = [Counter(summary.histogram) for summary in focus]
    # One walker with a long tail must not squeeze all the others into a corner.
    reaches = sorted(percentiles(count, (99,))[99] for count in counts if count) or [1]
    reach = min(reaches[-1], 2 * reaches[(len(reaches) - 1) // 2])
    # The width is even, since the routes between two tiles are all odd or all even in length.
    width = 2 * (reach // (2 * _MOST_BINS) + 1)
    edges = np.arange(0, reach + 2 * width, width)
    outlines = []
    for walker, (summary, count) in enumerate(zip(focus, counts, strict=True)):
        heights = np.histogram(list(count), edges - 0.5, weights=list(count.values()))[0] / max(summary.escaped, 1)
        outlines.append(axes.stairs(heights, edges, color=_colour(walker), linewidth=1.5))
    names = [printable(each.walker) + (f", mean {each.mean_steps:.1f}" if each.escaped else "") for each in focus]
    for text, name in zip(axes.legend(outlines, ["-"] * len(names)).get_texts(), names, strict=True):
        text.set_text(name)  # Given as a label, a name that begins with _ would be left out.
    axes.set(xlim=(0, edges[-1]), ylim=(0, None))
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _heat_maps(figure: SubFigure, focus: Sequence[Summary], visits: Visits, map_rows: int) -> None:
    for walker, (summary, means) in enumerate(zip(focus, visits.means, strict=True)):
        axes = figure.add_subplot(map_rows, min(len(focus), _MAPS_A_ROW), walker + 1)
        slender = max(means.shape) > 4 * min(means.shape)
        image = axes.imshow(means, cmap="magma", vmin=0, aspect="auto" if slender else "equal")
        axes.set(title=printable(summary.walker), xticks=[], yticks=[])
        scale = axes.inset_axes((0, -0.1, 1, 0.05))
        figure.colorbar(image, scale, orientation="horizontal", ticks=MaxNLocator(4))
