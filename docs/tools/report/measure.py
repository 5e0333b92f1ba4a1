"""Runs the benchmarks and keeps their raw output, one file for each measurement."""

import csv
import io
import json
import os
import subprocess
from collections.abc import Callable
from pathlib import Path

QUIET = "empty|empty_4_producers|empty_16_workers|futures|round_trip|cpu_10us"
BUSY = "busy_empty|busy_futures|busy_round_trip"
SWEEPS = "(workers|capacity)_[a-z0-9]+:[0-9]+"
AWKWARD = "capacity_[0-9]+(_8_producers)?|[0-9]+_[a-z]+|capture_.*|cpu_1us|futures_[0-9]+"
POOLS = "stage[a-z0-9_]+|tbb|asio|moodycamel|taskflow|no_pool"
ABLATED = "empty|empty_16_workers|futures|round_trip|cpu_10us|busy_empty|busy_round_trip"

# Both kinds of task can be served at about 2,000 a second by the workers that they start with.
OVERLOAD_WORK = {"cpu:1ms": 2, "sleep:2ms": 4}
OVERLOAD_RATES = (500, 1000, 1500, 2500, 4000, 6000)
OVERLOAD_SECONDS = 0.4
OVERLOAD_POLICIES = {
    "blocking": "--strategy stage4 --workers {workers}",
    "shedding": "--strategy stage4 --workers {workers} --on-full reject",
    "scaling": "--strategy stage4 --workers 16 --min-workers {workers}",
    "semaphore": "--strategy semaphore --workers {workers}",
    "unlimited": "--strategy unlimited",
}

Rows = list[dict[str, str]]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


class Machine:
    """The programs to run, and the measurements that can be made with them."""

    def __init__(self, peers: Path, strategies: Path, pool_compare: Path) -> None:
        self.pool_compare = pool_compare
        self.measurements: dict[str, Callable[[], object]] = {
            "peers": lambda: interleaved(peers, f"^({QUIET})/({POOLS})/", 15),
            "trickle": lambda: interleaved(peers, f"^trickle/({POOLS})/", 21, seconds=1),
            "busy": lambda: interleaved(peers, f"^({BUSY})/({POOLS})/", 21),
            "awkward": lambda: interleaved(peers, f"^({AWKWARD})/({POOLS})/", 5),
            "techniques": lambda: interleaved(peers, f"^({ABLATED})/(stage4|without_.*)/", 11),
            "sweeps": lambda: interleaved(peers, f"^({SWEEPS})/", 5, seconds=0.1),
            "strategies": lambda: interleaved(strategies, "^by_", 3, seconds=0.02),
            "overload": self.overload,
            "little": self.little,
            "memory": self.memory,
        }

    def compare(self, options: str, **labels: object) -> Rows:
        text = output_of(self.pool_compare, "--format", "csv", *options.split())
        named = {name: str(value) for name, value in labels.items()}
        return [row | named for row in csv.DictReader(io.StringIO(text))]

    def overload(self) -> Rows:
        rows = Rows()
        for work, workers in OVERLOAD_WORK.items():
            for rate in OVERLOAD_RATES:
                load = f"--work {work} --rate {rate} --tasks {round(rate * OVERLOAD_SECONDS)}"
                for policy, options in OVERLOAD_POLICIES.items():
                    limits = options.format(workers=workers)
                    rows += self.compare(
                        f"{load} {limits} --queue 32", work=work, rate=rate, policy=policy
                    )
        return rows

    def little(self) -> Rows:
        load = "--strategy stage4 --workers 4 --work sleep:1ms --tasks 8000 --rate 8000"
        return [
            row
            for queue in (4, 16, 64, 256)
            for row in self.compare(f"{load} --on-full reject --queue {queue}", queue=queue)
        ]

    def memory(self) -> Rows:
        load = "--strategy stage4 --workers 2 --work empty"
        return [row for tasks in ("1M", "10M") for row in self.compare(f"{load} --tasks {tasks}")]

    def measure(self, name: str, folder: Path) -> None:
        print(f"measuring {name}", flush=True)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.json").write_text(json.dumps(self.measurements[name]()))


def interleaved(program: Path, pattern: str, repetitions: int, seconds: float = 0.04) -> object:
    return json.loads(
        output_of(
            program,
            f"--benchmark_filter={pattern}",
            f"--benchmark_repetitions={repetitions}",
            f"--benchmark_min_time={seconds}",
            "--benchmark_enable_random_interleaving=true",
            "--benchmark_format=json",
        )
    )


def hardware() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return f"{next(names, os.uname().machine)}, {os.cpu_count()} cores, {os.uname().sysname}"
