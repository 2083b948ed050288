"""Times nacre as a user runs it: the whole process, with every frame written."""

import csv
import hashlib
import subprocess
from collections.abc import Sequence
from pathlib import Path

import h5py

from bench.deck import deck_text
from bench.measurement import Measurement
from bench.problem import Problem
from bench.process import RunFailed, run_pinned


def frames_digest(result: Path) -> str:
    """A hash of every bit of the nodal fields and of the per-frame records."""
    digest = hashlib.sha256()

    def add(_: str, item: h5py.HLObject) -> None:
        if isinstance(item, h5py.Dataset):
            rows = 1 << 20
            for first in range(0, len(item), rows):
                digest.update(item[first : first + rows].tobytes())

    with h5py.File(result) as file:
        file["VTKHDF/PointData"].visititems(add)
        file["frames"].visititems(add)
    return digest.hexdigest()


def measure_nacre(
    program: Path, problem: Problem, folder: Path, cores: Sequence[int], strict: bool
) -> Measurement:
    """Runs one thread on each of `cores`. The result file, which may be gigabytes, is not kept."""
    (folder / "job.inp").write_text(deck_text(problem))
    result = folder / "job.vtkhdf"
    options = ["--quiet", "--threads", str(len(cores)), *(["--strict"] if strict else [])]
    transcript = run_pinned([program, "run", "job.inp", *options], folder, cores)

    history = subprocess.check_output([program, "history", result, "--nset", problem.probe_set], text=True)
    rows = [row for row in csv.DictReader(history.splitlines()) if float(row["time"]) > 0]
    if len(rows) != problem.increments:
        raise RunFailed(f"wrote {len(rows)} of {problem.increments} increments")
    digest = frames_digest(result)
    result.unlink()
    return Measurement(
        version=subprocess.check_output([program, "--version"], text=True).strip().removeprefix("nacre "),
        seconds=transcript.seconds,
        peak_mib=transcript.peak_mib,
        probe=[[float(row[name]) for name in ("U1", "U2", "U3")] for row in rows],
        digest=digest,
    )
