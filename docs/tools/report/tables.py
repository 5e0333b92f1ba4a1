"""The Markdown tables of docs/benchmarks.md."""

from collections.abc import Iterable, Mapping, Sequence

from figures import (
    NAMES,
    STRATEGIES,
    Figure,
    Figures,
    duration,
    number,
    series,
)
from measure import Rows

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

AWKWARD_DIVIDING = {
    "divide_fibonacci_18": "Fibonacci of 18, per fork",
    "divide_fibonacci_32": "Fibonacci of 32, per fork",
    "divide_heavy_end": "A loop with a heavy last tenth",
    "divide_loop_4000": "A loop of 4,000 additions",
    "divide_loop_4000000": "A loop of 4,000,000 additions",
}

GROUPS = {
    "group:1": "A group of 1",
    "group:8": "A group of 8",
    "group:1000": "A group of 1,000",
    "group:100000": "A group of 100,000",
    "group:limit_2": "A group of 1,000, with a limit of 2",
    "group:limit_64": "A group of 1,000, with a limit of 64",
    "group:results_8": "A `ResultGroup` of 8",
    "group:results_1000": "A `ResultGroup` of 1,000",
    "futures": "1,000 futures, for comparison",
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
    rows = {label: figures[name] for name, label in labels.items() if name in figures}
    return grid("ns", rows, columns)


def fastest(row: Mapping[str, Figure], peers: Sequence[str]) -> str:
    installed = [peer for peer in peers if peer in row]
    if not installed:
        raise SystemExit(f"the report needs at least one of these libraries: {', '.join(peers)}")
    return min(installed, key=lambda peer: row[peer].median)


def ratio(row: Mapping[str, Figure], peers: Sequence[str]) -> float:
    return row[fastest(row, peers)].median / row["tuned"].median


def least_favourable(
    runs: Sequence[Figures], labels: Mapping[str, str], peers: Sequence[str]
) -> Figures:
    """Each workload's figures from the run in which the tuned pool's lead was smallest."""
    return {
        name: min((run[name] for run in runs), key=lambda r: ratio(r, peers)) for name in labels
    }


def ratios(runs: Sequence[Figures], labels: Mapping[str, str], peers: Sequence[str]) -> str:
    return table(
        ["Workload", "Tuned, ns", "Fastest peer, ns", "Lowest ratio", "Highest"],
        (
            [
                labels[name],
                number(row["tuned"].median),
                f"{number(row[fastest(row, peers)].median)} ({NAMES[fastest(row, peers)]})",
                f"**{times(ratio(row, peers))}**",
                times(max(ratio(run[name], peers) for run in runs)),
            ]
            for name, row in least_favourable(runs, labels, peers).items()
        ),
    )


def times(factor: float) -> str:
    return f"{factor:.{1 if factor >= 2 else 2}f}×"


def core_use(figures: Figures) -> str:
    row = figures["cpu_10us"]
    extra = row["tuned"].median / row["no_pool"].median - 1
    return (
        f"With no pool at all, two threads that split the 10 µs tasks in advance take "
        f"{row['no_pool']} ns per task. The tuned pool differs from that by {extra:+.1%}."
    )


def techniques(figures: Figures, labels: Mapping[str, str]) -> str:
    workloads = [workload for workload in labels if workload in figures]
    variants = sorted(figures[workloads[0]])
    return table(
        ["ns", *(labels[workload] for workload in workloads)],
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
        ([f"{n:,}", *(figures[f"{name}{n}"]["tuned"] for name in columns)] for n in values),
    )


def overload(rows: Rows) -> str:
    highest = max(int(row["rate"]) for row in rows)
    return table(
        [
            f"At {highest:,} tasks a second",
            "Completed a second",
            "Finished after, s",
            "p99 response, ms",
            "Rejected",
            "Memory, MiB",
            "At once",
        ],
        (
            [
                f"`{row['work']}`, {row['policy']}",
                f"{float(row['tasks_per_s']):,.0f}",
                f"{float(row['wall_ms']) / 1e3:.2f}",
                f"{float(row['response_p99_us']) / 1e3:,.1f}",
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
