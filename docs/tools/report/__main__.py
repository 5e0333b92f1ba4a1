"""Measures, then rewrites the tables and charts of docs/benchmarks.md, and the README's tables.

Needs a quiet machine.
"""

import argparse
import re
from pathlib import Path

import charts
import tables
from figures import (
    DIVIDERS,
    DIVIDING,
    NAMES,
    PEERS,
    STAGES,
    WORKLOADS,
    read_figures,
    read_rows,
    read_versions,
)
from measure import RUNS, Machine, hardware

DOCS = Path(__file__).resolve().parents[2]
WORKER_SWEEP = {
    "workers_computing:": "Computes for 100 µs",
    "workers_waiting:": "Computes for 100 µs, then waits 2 ms",
}
CAPACITY_SWEEP = {"capacity_empty:": "Empty tasks", "capacity_10us:": "10 µs tasks"}
HEADLINE_HAND_OFFS = ("empty", "empty_4_producers", "futures", "round_trip", "cpu_10us")
HEADLINE_DIVIDING = ("divide_fibonacci_27", "divide_quicksort", "divide_loop_65536")


def write_page(file: Path, regions: dict[str, str]) -> None:
    """Each region goes between the page's `<!-- name -->` and the next `<!-- end -->`."""
    page = file.read_text(encoding="utf-8")
    for name, text in regions.items():
        found = re.search(rf"<!-- {name} -->(.*?)<!-- end -->", page, re.DOTALL)
        if not found:
            raise SystemExit(f"{file} has no place for '{name}'")
        page = f"{page[: found.start(1)]}\n\n{text}\n\n{page[found.end(1) :]}"
    file.write_text(page, encoding="utf-8", newline="\n")


def write_overload(raw: Path) -> None:
    rows = read_rows(raw / "overload.json")
    write_page(DOCS / "benchmarks.md", {"overload": tables.overload(rows)})
    charts.overload(rows, DOCS / "charts" / "overload.svg")


def write_report(raw: Path, compiler: str) -> None:
    runs = [read_figures(raw / f"{run}.json") for run in RUNS]
    hand_offs = tables.least_favourable(runs, WORKLOADS, PEERS)
    dividing = tables.least_favourable(runs, DIVIDING, DIVIDERS)
    dividers = ("tuned", *DIVIDERS, "one_thread")
    versions = read_versions(raw / f"{RUNS[0]}.json")
    stages = read_figures(raw / "stages.json")
    awkward = read_figures(raw / "awkward.json")
    techniques = read_figures(raw / "techniques.json")
    strategies = read_figures(raw / "strategies.json")
    sweeps = read_figures(raw / "sweeps.json")
    write_page(
        DOCS.parent / "README.md",
        {
            "hand-offs": tables.ratios(runs, {n: WORKLOADS[n] for n in HEADLINE_HAND_OFFS}, PEERS),
            "dividing": tables.ratios(runs, {n: DIVIDING[n] for n in HEADLINE_DIVIDING}, DIVIDERS),
        },
    )
    write_page(
        DOCS / "benchmarks.md",
        {
            "machine": f"Measured on: {hardware()}; {compiler}.",
            "versions": "Versions: "
            + ", ".join(f"{NAMES[name]} {version}" for name, version in versions.items())
            + ".",
            "ratios": tables.ratios(runs, WORKLOADS, PEERS),
            "peers": tables.by_workload(
                hand_offs, WORKLOADS, ("tuned", "tuned_from_zero", *PEERS, "atomic_queue")
            ),
            "core use": tables.core_use(hand_offs),
            "dividing ratios": tables.ratios(runs, DIVIDING, DIVIDERS),
            "dividing": tables.by_workload(dividing, DIVIDING, dividers),
            "groups": tables.by_workload(
                read_figures(raw / "groups.json"), tables.GROUPS, (*STAGES[2:], "tbb")
            ),
            "stages": tables.by_workload(stages, WORKLOADS, STAGES),
            "awkward": tables.by_workload(awkward, tables.AWKWARD, ("stage4", "tuned", *PEERS)),
            "awkward dividing": tables.by_workload(awkward, tables.AWKWARD_DIVIDING, dividers),
            "techniques": tables.techniques(techniques, WORKLOADS),
            "dividing techniques": tables.techniques(
                techniques, DIVIDING | tables.AWKWARD_DIVIDING
            ),
            "by length": tables.by_length(strategies),
            "by count": tables.by_count(strategies),
            "workers": tables.sweep(sweeps, "Workers", WORKER_SWEEP),
            "capacity": tables.sweep(sweeps, "Capacity", CAPACITY_SWEEP),
            "little": tables.little(read_rows(raw / "little.json")),
            "memory": tables.memory(read_rows(raw / "memory.json")),
        },
    )

    images = DOCS / "charts"
    images.mkdir(exist_ok=True)
    charts.bars(hand_offs, ("tuned", *PEERS), images / "peers.svg")
    charts.bars(stages, STAGES, images / "stages.svg")
    charts.strategies(strategies, images / "strategies.svg")
    charts.sweep(sweeps, "Workers", WORKER_SWEEP, images / "workers.svg")
    charts.sweep(sweeps, "Queue capacity", CAPACITY_SWEEP, images / "capacity.svg")
    write_overload(raw)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for program in ("peer_benchmarks", "strategy_benchmarks", "pool_compare"):
        parser.add_argument(program, type=Path)
    parser.add_argument("--raw", type=Path, required=True, help="folder for the raw measurements")
    parser.add_argument("--compiler", required=True, help="what built the programs")
    parser.add_argument("--only", nargs="*", metavar="NAME", help="reuse the other raw files")
    given = parser.parse_args()

    machine = Machine(given.peer_benchmarks, given.strategy_benchmarks, given.pool_compare)
    for name in machine.measurements if given.only is None else given.only:
        machine.measure(name, given.raw)
    if given.only == ["overload"]:  # It shares no table with the others, so it needs none of them.
        write_overload(given.raw)
    else:
        write_report(given.raw, given.compiler)
    print(f"wrote {DOCS / 'benchmarks.md'}")


if __name__ == "__main__":
    main()
