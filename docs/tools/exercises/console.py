"""What the commands share: their folder option, the commands that they print, and their errors."""

import io
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from .checker import Verdict
from .manifest import ROOT, ExerciseError

DEFAULT_HOME = ROOT / "my-exercises"
if DEFAULT_HOME.is_relative_to(Path.cwd()):
    DEFAULT_HOME = DEFAULT_HOME.relative_to(Path.cwd())


def typed_path(typed: str) -> Path:
    return Path(os.path.expanduser(typed))


def _python() -> str:
    """How to start this Python. On a Mac, `python3` may well be an older one."""
    if sys.platform == "win32":
        return "py" if shutil.which("py") else "python"
    for name in ("python3", Path(sys.executable).name):
        if os.path.realpath(shutil.which(name) or name) == os.path.realpath(sys.executable):
            return name
    return sys.executable


def command_line(verb: str, folder: Path) -> str:
    """The command that is running, with another verb, as this system's shell needs it typed."""
    home = [] if folder.parent == DEFAULT_HOME else ["--folder", str(folder.parent)]
    words = [_python(), sys.argv[0], verb, folder.name, *home]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def exit_status(main: Callable[[], int]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console can show every name.
    try:
        return main()
    except (ExerciseError, OSError) as error:
        print(error, file=sys.stderr)
        return Verdict.BROKEN_SET_UP.value
    except KeyboardInterrupt:
        return 130
