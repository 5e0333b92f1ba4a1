"""Runs the benchmarks and keeps their raw output, one file for each measurement."""

import csv
import io
import json
import os
import platform
import subprocess
from collections.abc import Callable
from pathlib import Path

QUIET = "empty|empty_4_producers|empty_16_workers|futures|round_trip|cpu_10us|tree"
BUSY = "busy_empty|busy_futures|busy_round_trip"
DIVIDING = "divide_(fibonacci_27|queens|quicksort|lopsided|heavy_start|loop_300|loop_65536)"
SWEEPS = "(workers|capacity)_[a-z0-9]+:[0-9]+"
AWKWARD = "capacity_[0-9]+(_8_producers)?|[0-9]+_[a-z]+|capture_.*|cpu_1us|futures_[0-9]+"
AWKWARD_DIVIDING = "divide_(fibonacci_(18|32)|heavy_end|loop_4000|loop_4000000)"
RIVALS = "tuned(_from_zero)?|tbb|asio|moodycamel|taskflow|openmp|no_pool|one_thread"
ABLATED = "empty|empty_16_workers|futures|round_trip|cpu_10us|busy_empty"
ABLATED_DIVIDING = "divide_(fibonacci_(18|27)|loop_300|loop_65536)"
DIVIDING_VARIANTS = "without_(lazy_forks|helper_delay|lock_soon)"
HAND_OFF_VARIANTS = "without_(inline_tasks|searchers|spinning|pause|backing_off|batches|naps)"
RUNS = ("run1", "run2", "run3")

# Each kind of task can be served at about 2,000 a second by the workers that it starts with.
OVERLOAD_WORK = {"cpu:1ms": 2, "sleep:2ms": 4, "service:4ms": 8}
OVERLOAD_RATES = (500, 1000, 1500, 2500, 4000, 6000)
OVERLOAD_SECONDS = 0.4
OVERLOAD_POLICIES = {
    "blocking": "--strategy tuned --workers {workers}",
    "shedding": "--strategy tuned --workers {workers} --on-full reject",
    "scaling": "--strategy tuned --workers 32 --min-workers {workers}",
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
        self.peers = peers
        # The three runs against the peers are spread out, since the machine changes over minutes.
        self.measurements: dict[str, Callable[[], object]] = {
            RUNS[0]: self.against_peers,
            "stages": lambda: interleaved(peers, f"^({QUIET})/(stage.|tuned)/", 7),
            "groups": lambda: interleaved(peers, "^(group:.*|futures)/(stage[34]|tuned|tbb)/", 7),
            "awkward": lambda: interleaved(
                peers, f"^({AWKWARD}|{AWKWARD_DIVIDING})/(stage4|{RIVALS})/", 5
            ),
            RUNS[1]: self.against_peers,
            "techniques": lambda: (
                interleaved(peers, f"^({ABLATED})/(tuned|{HAND_OFF_VARIANTS})/", 9)
                + interleaved(peers, f"^({ABLATED_DIVIDING})/(tuned|{DIVIDING_VARIANTS})/", 9)
            ),
            "sweeps": lambda: interleaved(peers, f"^({SWEEPS})/", 5, seconds=0.1),
            "strategies": lambda: interleaved(strategies, "^by_", 3, seconds=0.02),
            RUNS[2]: self.against_peers,
            "overload": self.overload,
            "little": self.little,
            "memory": self.memory,
        }

    def against_peers(self) -> list[object]:
        return [
            *interleaved(self.peers, f"^({QUIET}|{DIVIDING})/({RIVALS}|atomic_queue)/", 9),
            *interleaved(self.peers, f"^({BUSY})/({RIVALS})/", 11),
            *interleaved(self.peers, f"^(trickle|latency)/({RIVALS}|atomic_queue)/", 5, 0.3),
        ]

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
        load = "--strategy tuned --workers 4 --work sleep:1ms --tasks 8000 --rate 8000"
        return [
            row
            for queue in (4, 16, 64, 256)
            for row in self.compare(f"{load} --on-full reject --queue {queue}", queue=queue)
        ]

    def memory(self) -> Rows:
        load = "--strategy tuned --workers 2 --work empty"
        return [row for tasks in ("1M", "10M") for row in self.compare(f"{load} --tasks {tasks}")]

    def measure(self, name: str, folder: Path) -> None:
        print(f"measuring {name}", flush=True)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.json").write_text(json.dumps(self.measurements[name]()))


def interleaved(
    program: Path, pattern: str, repetitions: int, seconds: float = 0.04
) -> list[object]:
    """One run of Google Benchmark, in a list so that a measurement can be made of several."""
    output = output_of(
        program,
        f"--benchmark_filter={pattern}",
        f"--benchmark_repetitions={repetitions}",
        f"--benchmark_min_time={seconds}",
        "--benchmark_enable_random_interleaving=true",
        "--benchmark_format=json",
    )
    return [json.loads(output)]


def hardware() -> str:
    about = Path("/proc/cpuinfo")
    lines = about.read_text().splitlines() if about.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return f"{next(names, platform.machine())}, {os.cpu_count()} cores, {platform.system()}"
