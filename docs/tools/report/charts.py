"""The SVG charts of docs/benchmarks.md."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from figures import NAMES, STRATEGIES, WORKLOADS, Figure, Figures, duration, series
from matplotlib import pyplot
from measure import OVERLOAD_POLICIES, OVERLOAD_WORK, Rows

# Told apart with any common kind of colour blindness.
COLOURS = ("#d55e00", "#e69f00", "#999999", "#cc79a7", "#009e73", "#56b4e9", "#0072b2")
MARKERS = "vs^Dx+o"
OURS, OTHERS = COLOURS[6], "#b0b7bd"

pyplot.switch_backend("svg")
pyplot.rcParams.update(
    {
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlesize": 10,
        "font.size": 9,
        "legend.frameon": False,
        "svg.fonttype": "none",
        "svg.hashsalt": "workerpool",
    }
)


def panels(rows: int, columns: int, height: float) -> Any:
    return pyplot.subplots(rows, columns, figsize=(9.5, height), layout="constrained")[1]


def save(file: Path) -> None:
    pyplot.savefig(file, metadata={"Date": None, "Creator": None})
    pyplot.close()


def spread(figures: Sequence[Figure]) -> list[list[float]]:
    return [[f.median - f.low for f in figures], [f.high - f.median for f in figures]]


def bars(figures: Figures, contenders: Sequence[str], file: Path) -> None:
    shown = ("empty", "empty_4_producers", "empty_16_workers", "futures", "round_trip", "cpu_10us")
    for axes, workload in zip(panels(2, 3, 4.4).flat, shown, strict=True):
        present = [name for name in contenders if name in figures[workload]]
        row = [figures[workload][name] for name in present]
        drawn = axes.barh(
            [NAMES[name] for name in present],
            [figure.median for figure in row],
            xerr=spread(row),
            color=[OURS if name == "tuned" else OTHERS for name in present],
            error_kw={"linewidth": 0.8},
        )
        axes.bar_label(drawn, [f"{figure.median:,.0f}" for figure in row], padding=3)
        axes.set(title=WORKLOADS[workload], xticks=[], xlim=(0, 1.3 * max(f.high for f in row)))
        axes.spines["bottom"].set_visible(False)
        axes.invert_yaxis()
    pyplot.gcf().supxlabel("Nanoseconds per task; shorter is better", fontsize=9)
    save(file)


def lines(
    axes: Any,
    points: Mapping[int, Mapping[str, Figure]],
    contenders: Sequence[str],
    tick: Callable[[int], str] = "{:,}".format,
) -> None:
    for name in contenders:
        row = [point[name] for point in points.values()]
        style = STRATEGIES.index(name)
        axes.errorbar(
            [tick(x) for x in points],
            [figure.median for figure in row],
            yerr=spread(row),
            label=NAMES[name],
            color=COLOURS[style],
            marker=MARKERS[style],
            markersize=4,
        )
    axes.set(yscale="log", ylabel="Wall time per task")
    axes.yaxis.set_major_formatter(lambda value, _: duration(value))
    axes.yaxis.set_minor_formatter("")
    axes.grid(axis="y", which="both", alpha=0.2)


def strategies(figures: Figures, file: Path) -> None:
    left, right = panels(1, 2, 3.8)
    lines(left, series(figures, "by_length/cpu/"), STRATEGIES, duration)
    left.set(title="Many tasks", xlabel="Computing per task")
    left.legend()
    lines(right, series(figures, "by_count/"), STRATEGIES)
    right.set(title="Empty tasks, making and closing included", xlabel="Tasks")
    save(file)


def sweep(figures: Figures, setting: str, columns: Mapping[str, str], file: Path) -> None:
    for axes, (prefix, title) in zip(panels(1, 2, 3.0), columns.items(), strict=True):
        points = series(figures, prefix)
        lines(axes, points, ["tuned"])
        axes.set(title=title, xlabel=setting, yscale="linear")
        axes.set_ylim(0, 1.1 * max(point["tuned"].high for point in points.values()))
        axes.yaxis.set_major_formatter(lambda value, _: duration(value) if value else "0")
    save(file)


def overload(rows: Rows, file: Path) -> None:
    readings: dict[str, Callable[[Mapping[str, str]], float]] = {
        "Completed per second": lambda row: float(row["tasks_per_s"]),
        "99th-percentile response, ms": lambda row: float(row["response_p99_us"]) / 1e3,
        "Peak memory, MiB": lambda row: int(row["peak_memory_kib"]) / 1024,
    }
    grid = panels(len(OVERLOAD_WORK), len(readings), 8.0)
    for line_of_axes, work in zip(grid, OVERLOAD_WORK, strict=True):
        for axes, (title, read) in zip(line_of_axes, readings.items(), strict=True):
            for policy, style in zip(OVERLOAD_POLICIES, (6, 4, 3, 1, 0), strict=True):
                mine = [row for row in rows if (row["work"], row["policy"]) == (work, policy)]
                axes.plot(
                    [int(row["rate"]) for row in mine],
                    [read(row) for row in mine],
                    label=policy,
                    color=COLOURS[style],
                    marker=MARKERS[style],
                    markersize=4,
                )
            axes.set(title=f"{work}\n{title}", xlabel="Tasks offered per second")
            axes.set_ylim(bottom=-0.03 * axes.get_ylim()[1])
            axes.grid(axis="y", alpha=0.2)
    grid[0][-1].legend(ncols=2, loc="lower center")
    save(file)
