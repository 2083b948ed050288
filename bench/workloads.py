"""The named workloads, and which programs are worth running on each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bench import problems
from bench.problem import Problem


@dataclass(frozen=True)
class Workload:
    build: Callable[[], Problem]
    peers: tuple[str, ...] = ()
    peer_increments: int = 100
    strict: bool = False
    variant_of: str | None = None


def workloads(gmsh: Path | None) -> dict[str, Workload]:
    """The unstructured variants exist only with Gmsh."""
    every_peer = ("opensees", "calculix", "code_aster")
    table = {
        # Neither code_aster nor the strict policy converges on the cantilever.
        "cantilever": Workload(problems.cantilever, ("opensees", "calculix")),
        "panel-1k": Workload(partial(problems.panel, 32), every_peer, strict=True),
        "panel-10k": Workload(partial(problems.panel, 100), every_peer, 3, strict=True),
        # The other two need minutes for each increment here, and over 7 GiB.
        "panel-100k": Workload(partial(problems.panel, 316), ("code_aster",), 1),
    }
    for name, cells in (("panel-1k", 32), ("panel-10k", 100), ("panel-100k", 316)):
        plain = table[name]
        builders = {
            "shuffled": partial(_shuffled_panel, cells),
            "triangles": partial(_triangulated_panel, cells),
        }
        if gmsh:
            builders["gmsh"] = partial(problems.unstructured_panel, cells, gmsh)
        for suffix, build in builders.items():
            table[f"{name}-{suffix}"] = Workload(build, (), plain.peer_increments, variant_of=name)
    return table


def _shuffled_panel(cells: int) -> Problem:
    return problems.shuffled(problems.panel(cells))


def _triangulated_panel(cells: int) -> Problem:
    return problems.triangulated(problems.panel(cells))


SCALING = ("panel-1k", "panel-10k", "panel-100k")
DEFAULT = ("cantilever", *SCALING, "panel-10k-shuffled", "panel-10k-triangles", "panel-10k-gmsh")
