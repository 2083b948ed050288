"""Finds a program, runs it on chosen cores and notes when each line of its output appears."""

import contextlib
import os
import pty
import re
import shutil
import subprocess
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path


class RunFailed(Exception):
    """A program stopped early, or left less output than was asked of it."""


@dataclass(frozen=True)
class Transcript:
    seconds: float
    peak_mib: float
    lines: list[tuple[float, str]]  # seconds from the start, and text

    def matches(self, pattern: str) -> list[tuple[float, re.Match[str]]]:
        """The time and match of each line that has `pattern`; there must be one."""
        found = [(when, match) for when, line in self.lines if (match := re.search(pattern, line))]
        if not found:
            raise RunFailed(f"no line of the output matches {pattern!r}")
        return found


def peers_folder() -> Path | None:
    return Path(folder) if (folder := os.environ.get("NACRE_PEERS")) else None


def find_program(name: str, environments: Path | None) -> Path | None:
    """Looks in each conda environment under the folder `environments`, then on PATH."""
    folders = sorted(environments.glob("*/bin")) if environments else []
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), *os.get_exec_path()]))
    return Path(found).absolute() if found else None


def required_program(name: str) -> Path:
    program = find_program(name, peers_folder())
    if program is None:
        raise SystemExit(f"{name} is not on PATH or under $NACRE_PEERS")
    return program


def physical_cores() -> list[int]:
    """One processor of each core that this process may use, so that two threads never share a core."""
    first_of_core: dict[str, int] = {}
    listing = subprocess.check_output(["lscpu", "--parse=CPU,CORE"], text=True)
    for processor, core in re.findall(r"^(\d+),(\d+)$", listing, re.MULTILINE):
        if int(processor) in os.sched_getaffinity(0):
            first_of_core.setdefault(core, int(processor))
    return list(first_of_core.values())


def run_pinned(
    command: Sequence[str | Path], folder: Path, cores: Sequence[int], variables: Mapping[str, str] = {}
) -> Transcript:
    """Runs `command` in `folder`, and leaves its output there in output.log.

    The output goes to a terminal, since programs hold lines back from a pipe. GNU time reads the peak
    memory, because Linux charges a direct child with the memory of this interpreter too.
    """
    usage = folder.absolute() / "peak-kib.txt"
    wrapper = ["taskset", "-c", ",".join(map(str, cores)), "/usr/bin/time", "-f", "%M", "-o", str(usage)]
    lines = []
    reader, writer = pty.openpty()
    start = time.perf_counter()
    with subprocess.Popen(
        [*wrapper, *command],
        cwd=folder,
        env={**os.environ, **variables},
        stdin=subprocess.DEVNULL,
        stdout=writer,
        stderr=writer,
    ) as process:
        os.close(writer)
        # Reading a terminal ends with EIO, not with an end of file.
        with os.fdopen(reader, errors="replace") as output, contextlib.suppress(OSError):
            for line in output:
                lines.append((time.perf_counter() - start, line.rstrip()))
    seconds = time.perf_counter() - start

    (folder / "output.log").write_text("".join(line + "\n" for _, line in lines))
    if process.returncode:
        tail = [line for _, line in lines if line][-6:]
        raise RunFailed("\n    ".join([f"exit status {process.returncode}", *tail]))
    return Transcript(seconds, int(usage.read_text()) / 1024, lines)
