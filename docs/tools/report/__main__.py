"""Measures, then rewrites the tables and charts of docs/benchmarks.md. Needs a quiet machine."""

import argparse
import re
from pathlib import Path

import charts
import tables
from figures import PEERS, STAGES, WORKLOADS, read_figures, read_rows
from measure import Machine, hardware

DOCS = Path(__file__).resolve().parents[2]
WORKER_SWEEP = {
    "workers_computing:": "Computes for 100 µs",
    "workers_waiting:": "Computes for 100 µs, then waits 2 ms",
}
CAPACITY_SWEEP = {"capacity_empty:": "Empty tasks", "capacity_10us:": "10 µs tasks"}


def write_page(regions: dict[str, str]) -> None:
    """Each region goes between the page's `<!-- name -->` and the next `<!-- end -->`."""
    file = DOCS / "benchmarks.md"
    page = file.read_text()
    for name, text in regions.items():
        found = re.search(rf"<!-- {name} -->(.*?)<!-- end -->", page, re.DOTALL)
        if not found:
            raise SystemExit(f"{file} has no place for '{name}'")
        page = f"{page[: found.start(1)]}\n\n{text}\n\n{page[found.end(1) :]}"
    file.write_text(page)


def write_report(raw: Path, compiler: str) -> None:
    main = read_figures(raw / "peers.json", raw / "trickle.json", raw / "busy.json")
    strategies = read_figures(raw / "strategies.json")
    sweeps = read_figures(raw / "sweeps.json")
    overload = read_rows(raw / "overload.json")
    write_page(
        {
            "machine": f"Measured on: {hardware()}; {compiler}.",
            "goals": tables.goals(main),
            "peers": tables.by_workload(main, WORKLOADS, ("stage4", "stage4_from_zero", *PEERS)),
            "core use": tables.core_use(main),
            "stages": tables.by_workload(main, WORKLOADS, STAGES),
            "awkward": tables.by_workload(
                read_figures(raw / "awkward.json"), tables.AWKWARD, ("stage3", "stage4", *PEERS)
            ),
            "techniques": tables.techniques(read_figures(raw / "techniques.json")),
            "by length": tables.by_length(strategies),
            "by count": tables.by_count(strategies),
            "workers": tables.sweep(sweeps, "Workers", WORKER_SWEEP),
            "capacity": tables.sweep(sweeps, "Capacity", CAPACITY_SWEEP),
            "little": tables.little(read_rows(raw / "little.json")),
            "overload": tables.overload(overload),
            "memory": tables.memory(read_rows(raw / "memory.json")),
        }
    )

    images = DOCS / "charts"
    images.mkdir(exist_ok=True)
    charts.bars(main, ("stage4", *PEERS), images / "peers.svg")
    charts.bars(main, STAGES, images / "stages.svg")
    charts.strategies(strategies, images / "strategies.svg")
    charts.sweep(sweeps, "Workers", WORKER_SWEEP, images / "workers.svg")
    charts.sweep(sweeps, "Queue capacity", CAPACITY_SWEEP, images / "capacity.svg")
    charts.overload(overload, images / "overload.svg")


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
    write_report(given.raw, given.compiler)
    print(f"wrote {DOCS / 'benchmarks.md'}")


if __name__ == "__main__":
    main()
