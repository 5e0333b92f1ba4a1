"""The Markdown tables of docs/benchmarks.md."""

from collections.abc import Iterable, Mapping, Sequence

from figures import NAMES, PEERS, STRATEGIES, WORKLOADS, Figure, Figures, duration, series
from measure import Rows

# The least that the fastest peer's time over stage 4's should be.
GOALS = {
    "empty": 5,
    "empty_4_producers": 4,
    "empty_16_workers": 10,
    "futures": 4,
    "round_trip": 20,
    "cpu_10us": 1,
    "trickle": 1 / 1.2,
    "busy_empty": 1,
    "busy_futures": 1,
    "busy_round_trip": 1 / 1.5,
}

AWKWARD = {
    "capacity_1": "Capacity 1",
    "capacity_1_8_producers": "Capacity 1, 8 producers",
    "capacity_37": "Capacity 37, 3 workers",
    "capacity_100000": "Capacity 100,000",
    "1_worker": "1 worker",
    "64_workers": "64 workers",
    "32_producers": "32 producers",
    "capture_40_bytes": "40-byte captures",
    "capture_256_bytes": "256-byte captures",
    "cpu_1us": "1 µs tasks",
    "futures_10": "10 futures at a time",
    "futures_50000": "50,000 futures at a time",
}


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] + ["---:"] * (len(header) - 1), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def grid(corner: str, rows: Mapping[str, Mapping[str, Figure]], columns: Sequence[str]) -> str:
    return table(
        [corner, *(NAMES[column] for column in columns)],
        ([label, *(row.get(column, "–") for column in columns)] for label, row in rows.items()),
    )


def by_workload(figures: Figures, labels: Mapping[str, str], columns: Sequence[str]) -> str:
    return grid("ns per task", {label: figures[name] for name, label in labels.items()}, columns)


def goals(figures: Figures) -> str:
    rows = []
    for workload, goal in GOALS.items():
        row = figures[workload]
        installed = [peer for peer in PEERS if peer in row]
        if not installed:
            return "No other library was installed."
        best = min(installed, key=lambda peer: row[peer].median)
        ratios = (row[best].median / row[pool].median for pool in ("stage4", "stage4_from_zero"))
        verdicts = (f"{ratio:.2f}×" + ("" if ratio >= goal else " (missed)") for ratio in ratios)
        rows.append([WORKLOADS[workload], NAMES[best], f"{goal:.2g}×", *verdicts])
    return table(["Workload", "Fastest peer", "Goal", "Stage 4", "Stage 4, min 0"], rows)


def core_use(figures: Figures) -> str:
    row = figures["cpu_10us"]
    extra = row["stage4"].median / row["no_pool"].median - 1
    return (
        f"With no pool at all, two threads that split the 10 µs tasks in advance take "
        f"{row['no_pool']} ns per task. Stage 4 differs from that by {extra:+.1%}."
    )


def techniques(figures: Figures) -> str:
    workloads = [workload for workload in WORKLOADS if workload in figures]
    variants = sorted(figures[workloads[0]])
    return table(
        ["ns per task", *(WORKLOADS[workload] for workload in workloads)],
        (
            [f"`{variant}`", *(figures[workload][variant] for workload in workloads)]
            for variant in variants
        ),
    )


def by_length(figures: Figures) -> str:
    rows = {
        f"{duration(length)}{suffix}": row
        for kind, suffix in (("cpu", ""), ("sleep", " asleep"))
        for length, row in series(figures, f"by_length/{kind}/").items()
    }
    return grid("ns per task", rows, STRATEGIES)


def by_count(figures: Figures) -> str:
    rows = {f"{count:,}": row for count, row in series(figures, "by_count/").items()}
    return grid("Empty tasks", rows, STRATEGIES)


def sweep(figures: Figures, setting: str, columns: Mapping[str, str]) -> str:
    values = series(figures, next(iter(columns)))
    return table(
        [setting, *columns.values()],
        ([f"{n:,}", *(figures[f"{name}{n}"]["stage4"] for name in columns)] for n in values),
    )


def overload(rows: Rows) -> str:
    highest = max(int(row["rate"]) for row in rows)
    return table(
        [f"At {highest:,} tasks a second", "p99 wait, ms", "Rejected", "Memory, MiB", "At once"],
        (
            [
                f"`{row['work']}`, {row['policy']}",
                f"{float(row['wait_p99_us']) / 1e3:,.1f}",
                f"{rejected_share(row):.0%}",
                f"{int(row['peak_memory_kib']) / 1024:.1f}",
                row["peak_concurrency"],
            ]
            for row in rows
            if int(row["rate"]) == highest
        ),
    )


def rejected_share(row: Mapping[str, str]) -> float:
    return int(row["rejected"]) / (int(row["rejected"]) + int(row["tasks_run"]))


def little(rows: Rows) -> str:
    return table(
        ["Capacity", "Tasks a second", "Predicted wait, ms", "Median wait, ms"],
        (
            [
                row["queue"],
                f"{float(row['tasks_per_s']):,.0f}",
                f"{1e3 * int(row['queue']) / float(row['tasks_per_s']):.1f}",
                f"{float(row['wait_p50_us']) / 1e3:.1f}",
            ]
            for row in rows
        ),
    )


def memory(rows: Rows) -> str:
    return table(
        ["Empty tasks", "Peak memory, KiB"],
        ([f"{int(row['tasks_run']):,}", f"{int(row['peak_memory_kib']):,}"] for row in rows),
    )
