"""Runs a program that may hang, crash or print without end."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

MOST_OUTPUT = 20_000_000  # Bytes.


@dataclass(frozen=True)
class Run:
    status: int | None  # None if it had to be stopped.
    output: str


def _wait(process: subprocess.Popen[bytes], output: IO[bytes], silence: float) -> int | None:
    printed = 0
    started = heard = time.monotonic()
    while True:
        with suppress(subprocess.TimeoutExpired):
            return process.wait(0.1)
        now, size = time.monotonic(), os.fstat(output.fileno()).st_size
        if size > printed:
            heard, printed = now, size
        if now - heard > silence or now - started > 10 * silence or size > MOST_OUTPUT:
            return None


def _kill(process: subprocess.Popen[bytes], has_children: bool) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True)
    elif has_children:
        os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def run(
    command: Sequence[str | Path],
    silence: float,
    variables: dict[str, str],
    cwd: Path | None = None,
    has_children: bool = False,
) -> Run:
    """Stops the program after `silence` seconds without output, or ten times that in all."""
    with tempfile.TemporaryFile() as output:
        try:
            process = subprocess.Popen(
                command,
                cwd=cwd,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=os.environ | variables,
                start_new_session=has_children,
            )
        except OSError as error:
            return Run(127, f"cannot run {command[0]}: {error.strerror}")
        try:
            status = _wait(process, output, silence)
        finally:
            if process.poll() is None:
                _kill(process, has_children)
        output.seek(0)
        return Run(status, output.read(MOST_OUTPUT).decode(errors="replace").replace("\r\n", "\n"))
