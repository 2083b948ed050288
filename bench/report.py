"""The figures of a benchmark run, as JSON and as a table."""

import os
import platform
import re
import subprocess
from dataclasses import asdict, dataclass, field
from typing import Any

from bench.measurement import Measurement, probe_gap, scaling_exponent
from bench.workloads import SCALING

Json = dict[str, Any]


@dataclass
class Run:
    program: str
    policy: str | None  # None for a peer
    threads: int
    measured: Measurement | None = None
    all_seconds: list[float] = field(default_factory=list)
    failure: str | None = None


@dataclass
class WorkloadRuns:
    name: str
    elements: int
    variant_of: str | None
    runs: list[Run] = field(default_factory=list)

    def nacre(self, policy: str = "default") -> Measurement | None:
        """The one-thread run, to which the others are compared."""
        return next((run.measured for run in self.runs if (run.policy, run.threads) == (policy, 1)), None)

    def peers(self) -> dict[str, Measurement]:
        return {run.program: run.measured for run in self.runs if run.policy is None and run.measured}


def hardware() -> Json:
    listing = subprocess.check_output(["lscpu"], text=True, env={**os.environ, "LC_ALL": "C"})
    facts = dict(re.findall(r"^\s*([^:\n]+): +(.*)$", listing, re.MULTILINE))
    return {
        "processor": facts.get("Model name", platform.machine()),
        "logical_cores": len(os.sched_getaffinity(0)),
        "vector_flags": [flag for flag in ("avx2", "avx512f") if flag in facts.get("Flags", "").split()],
        "memory_gib": round(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30, 1),
        "system": platform.freedesktop_os_release()["PRETTY_NAME"],
    }


def _run_figures(run: Run, workload: WorkloadRuns) -> Json:
    figures: Json = {"program": run.program, "policy": run.policy, "threads": run.threads}
    own = run.measured
    if own is None:
        return figures | {"failure": run.failure}
    figures |= {"seconds_per_increment": own.seconds_per_increment, "increments": len(own.probe)}
    if run.policy:
        peers = workload.peers().items()
        figures["speed_over"] = {
            k: peer.seconds_per_increment / own.seconds_per_increment for k, peer in peers
        }
        figures["probe_gap"] = {k: probe_gap(own, peer) for k, peer in peers}
        if run.threads > 1 and (serial := workload.nacre(run.policy)):
            figures["thread_speedup"] = serial.seconds / own.seconds
            figures["identical_bits"] = serial.digest == own.digest
    return figures | {"all_seconds": run.all_seconds} | asdict(own)


def summarise(results: list[WorkloadRuns], machine: Json) -> Json:
    serial = {workload.name: run for workload in results if (run := workload.nacre())}
    summary: Json = {"hardware": machine, "workloads": []}
    for workload in results:
        entry: Json = {
            "name": workload.name,
            "elements": workload.elements,
            "variant_of": workload.variant_of,
        }
        if workload.name in serial and workload.variant_of in serial:
            own, plain = serial[workload.name], serial[workload.variant_of]
            entry["against_plain"] = {"time": own.seconds / plain.seconds, "probe_gap": probe_gap(own, plain)}
        entry["runs"] = [_run_figures(run, workload) for run in workload.runs]
        summary["workloads"].append(entry)

    panels = [workload for workload in results if workload.name in SCALING and workload.name in serial]
    if len(panels) > 1:
        times = [serial[panel.name].seconds_per_increment for panel in panels]
        summary["scaling"] = {
            "workloads": [panel.name for panel in panels],
            "exponent": scaling_exponent([panel.elements for panel in panels], times),
        }
    return summary


def nacre_is_sound(summary: Json) -> bool:
    """Every run of nacre finished, with the same bits on any number of threads."""
    runs = [run for workload in summary["workloads"] for run in workload["runs"] if run["policy"]]
    return all("failure" not in run and run.get("identical_bits", True) for run in runs)


def label(run: Json) -> str:
    strict = " --strict" if run["policy"] == "strict" else ""
    threads = f", {run['threads']} threads" if run["threads"] > 1 else ""
    return f"{run['program']}{strict}{threads}"


def _workload_lines(workload: Json) -> list[str]:
    peers = [run["program"] for run in workload["runs"] if not run["policy"] and "failure" not in run]
    lines = [
        f"{workload['name'] + ', ' + str(workload['elements']) + ' elements':<38}"
        "increments  seconds  ms/increment  peak MiB" + "".join(f"{'x ' + peer:>14}" for peer in peers)
    ]
    notes = []
    for run in workload["runs"]:
        if "failure" in run:
            lines.append(f"  {label(run):<36}FAILED: {run['failure']}")
            continue
        lines.append(
            f"  {label(run):<36}{run['increments']:>10}{run['seconds']:>9.2f}"
            f"{1e3 * run['seconds_per_increment']:>14.1f}{run['peak_mib']:>10.0f}"
            + "".join(f"{ratio:>14.1f}" for ratio in run.get("speed_over", {}).values())
        )
        if "thread_speedup" in run:
            bits = "identical bits" if run["identical_bits"] else "THE BITS DIFFER"
            notes.append(f"{label(run)}: {run['thread_speedup']:.2f} x the speed of one, {bits}")
    if gaps := next((run["probe_gap"] for run in workload["runs"] if run.get("probe_gap")), None):
        listed = ", ".join(f"{peer} {100 * gap:.2f} %" for peer, gap in gaps.items())
        notes.append(f"largest gap in PROBE U3, of the peak over the common increments: {listed}")
    if against := workload.get("against_plain"):
        notes.append(
            f"{against['time']:.2f} x the time of {workload['variant_of']}; "
            f"PROBE U3 differs by {100 * against['probe_gap']:.2f} % of the peak"
        )
    return [*lines, *(f"  - {note}" for note in notes), ""]


def table(summary: Json) -> str:
    lines = [line for workload in summary["workloads"] for line in _workload_lines(workload)]
    if scaling := summary.get("scaling"):
        lines.append(f"Time grows as n^{scaling['exponent']:.2f} over {', '.join(scaling['workloads'])}.")
    runs = [run for workload in summary["workloads"] for run in workload["runs"] if "version" in run]
    machine = summary["hardware"]
    lines += [
        "Wall time, one pinned core per thread. nacre: the whole process; a peer: its increments alone.",
        "Programs: " + ", ".join(dict.fromkeys(f"{run['program']} {run['version']}" for run in runs)),
        f"Hardware: {', '.join([machine['processor'], *machine['vector_flags']])}, "
        f"{machine['logical_cores']} logical cores, {machine['memory_gib']} GiB; {machine['system']}",
    ]
    return "\n".join(lines)
