"""Reads raw measurements back as medians with their spread."""

import json
import statistics
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from measure import Rows

NAMES = {
    "stage1": "Stage 1",
    "stage2": "Stage 2",
    "stage3": "Stage 3",
    "stage4": "Stage 4",
    "tuned": "Tuned",
    "tuned_from_zero": "Tuned, min 0",
    "tbb": "oneTBB",
    "asio": "Asio",
    "moodycamel": "moodycamel",
    "taskflow": "Taskflow",
    "atomic_queue": "atomic_queue",
    "openmp": "OpenMP",
    "one_thread": "One thread",
    "semaphore": "Semaphore",
    "unlimited": "Unlimited",
}
STAGES = ("stage1", "stage2", "stage3", "stage4", "tuned")
PEERS = ("tbb", "asio", "moodycamel", "taskflow")
DIVIDERS = ("tbb", "taskflow", "openmp")
STRATEGIES = ("unlimited", "semaphore", *STAGES)

WORKLOADS = {
    "empty": "Empty tasks",
    "empty_4_producers": "Empty tasks, 4 producers",
    "empty_16_workers": "Empty tasks, 16 workers",
    "futures": "1,000 futures, then get each",
    "round_trip": "Round trip",
    "cpu_10us": "10 µs tasks",
    "tree": "Tasks that submit tasks",
    "latency": "Submit to start, 99th percentile",
    "trickle": "One task per ms (CPU time)",
    "busy_empty": "Busy machine: empty tasks",
    "busy_futures": "Busy machine: futures",
    "busy_round_trip": "Busy machine: round trip",
}

DIVIDING = {
    "divide_fibonacci_27": "Fibonacci of 27, per fork",
    "divide_queens": "11 queens, per fork",
    "divide_quicksort": "Quicksort of 200,000, with a cut-off",
    "divide_lopsided": "A lopsided tree, per 30 µs leaf",
    "divide_heavy_start": "A loop with a heavy first tenth",
    "divide_loop_300": "A loop of 300 additions",
    "divide_loop_65536": "A loop of 65,536 additions",
}


@dataclass(frozen=True)
class Figure:
    """Nanoseconds per task: the median of the repetitions, and the middle half of them."""

    low: float
    median: float
    high: float

    def __str__(self) -> str:
        return f"{number(self.median)} ±{(self.high - self.low) / 2 / self.median:.0%}"


def number(nanoseconds: float) -> str:
    return f"{nanoseconds:,.{0 if nanoseconds >= 10 else 1}f}"


# Workload, then contender.
Figures = dict[str, dict[str, Figure]]


def read_figures(file: Path) -> Figures:
    samples: dict[tuple[str, str], list[float]] = defaultdict(list)
    for output in json.loads(file.read_text()):
        for run in output["benchmarks"]:
            if run.get("error_occurred"):
                raise SystemExit(f"{run['name']}: {run['error_message']}")
            if run["run_type"] != "iteration":
                continue
            parts = [part for part in run["name"].split("/") if not part.endswith("_time")]
            contender = parts.pop(1)
            workload = "/".join(parts)
            time = run["cpu_time" if workload == "trickle" else "real_time"]
            samples[workload, contender].append(run.get("ns_per_task", time))

    figures: Figures = defaultdict(dict)
    for (workload, contender), times in samples.items():
        figures[workload][contender] = Figure(*statistics.quantiles(times, method="inclusive"))
    return dict(figures)


def read_versions(file: Path) -> dict[str, str]:
    """What each library's headers say of themselves."""
    context: dict[str, str] = json.loads(file.read_text())[0]["context"]
    return {name: context[f"version_{name}"] for name in NAMES if f"version_{name}" in context}


def read_rows(file: Path) -> Rows:
    rows: Rows = json.loads(file.read_text())
    return rows


def series(figures: Figures, prefix: str) -> dict[int, dict[str, Figure]]:
    """The workloads named `prefix` and a number, in order of that number."""
    names = (name for name in figures if name.startswith(prefix))
    return {n: figures[f"{prefix}{n}"] for n in sorted(int(name[len(prefix) :]) for name in names)}


def duration(nanoseconds: float) -> str:
    for unit, size in (("ms", 1e6), ("µs", 1e3)):
        if nanoseconds >= size:
            return f"{nanoseconds / size:g} {unit}"
    return f"{nanoseconds:g} ns" if nanoseconds else "empty"
