"""What one run of any program yields, and the figures that compare runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

LONG_RUN_SECONDS = 15.0


@dataclass(frozen=True)
class Measurement:
    version: str
    seconds: float  # nacre: the whole process; a peer: its increments alone
    peak_mib: float
    probe: list[list[float]]  # U1, U2, U3 after each increment
    digest: str | None = None  # of nacre's frames

    @property
    def seconds_per_increment(self) -> float:
        return self.seconds / len(self.probe)


def median_run(run: Callable[[], Measurement], repeats: int) -> tuple[Measurement, list[float]]:
    """The run of median time, and the times of all. A long run is not repeated."""
    runs = [run()]
    if runs[0].seconds < LONG_RUN_SECONDS:
        runs += [run() for _ in range(repeats - 1)]
    return sorted(runs, key=lambda one: one.seconds)[len(runs) // 2], [one.seconds for one in runs]


def probe_gap(run: Measurement, reference: Measurement) -> float:
    """The largest difference in U3 over the common increments, as a share of the reference's peak there."""
    pairs = [(ours[2], theirs[2]) for ours, theirs in zip(run.probe, reference.probe, strict=False)]
    return max(abs(ours - theirs) for ours, theirs in pairs) / max(abs(theirs) for _, theirs in pairs)


def scaling_exponent(sizes: Sequence[int], seconds: Sequence[float]) -> float:
    """The p of the least-squares fit seconds ~ size^p."""
    return float(np.polyfit(np.log(sizes), np.log(seconds), 1)[0])
