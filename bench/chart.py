"""Time per increment of every run, as an SVG chart."""

from operator import itemgetter
from pathlib import Path

from bench.report import Json, label


def draw_chart(summary: Json, path: Path) -> None:
    # Imported here so that nothing else needs Matplotlib.
    import matplotlib
    from matplotlib.figure import Figure

    groups = {
        workload["name"]: runs
        for workload in summary["workloads"]
        if not workload["variant_of"] and (runs := [run for run in workload["runs"] if "failure" not in run])
    }
    heights = [len(runs) + 1 for runs in groups.values()] or [1]
    figure = Figure(figsize=(7.5, 0.8 + 0.26 * (sum(heights) + len(heights))), layout="constrained")
    panels = figure.subplots(len(heights), squeeze=False, height_ratios=heights)[:, 0]
    for axes, (name, runs) in zip(panels, groups.items(), strict=False):
        runs.sort(key=itemgetter("seconds_per_increment"), reverse=True)
        times = [1e3 * run["seconds_per_increment"] for run in runs]
        colours = ["#1f6fb2" if run["policy"] else "#a5adb5" for run in runs]
        bars = axes.barh([label(run) for run in runs], times, color=colours)
        axes.bar_label(bars, [f"{time:,.{1 if time < 100 else 0}f} ms" for time in times], padding=4)
        axes.set_title(name, loc="left", fontweight="bold", fontsize="medium")
        axes.set(xticks=[], xlim=(0, 1.18 * times[0]))
        axes.tick_params(left=False)
        axes.spines[["top", "right", "bottom"]].set_visible(False)
    figure.suptitle(f"Wall time per increment, on one core unless stated\n{summary['hardware']['processor']}")
    # The same figures give the same file.
    with matplotlib.rc_context({"svg.hashsalt": "nacre"}):
        figure.savefig(path, metadata={"Date": None})
