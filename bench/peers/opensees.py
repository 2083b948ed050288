"""OpenSees in its fastest known set-up for these meshes.

That is the corotational ASDShellQ4, KrylovNewton with one factorisation per increment, and the
banded Cholesky solver in the order of the labels.
"""

import numpy as np

from bench.mesh import area_weights
from bench.peers.peer import Peer
from bench.problem import (
    ALPHA,
    DENSITY,
    MODULUS,
    POISSON,
    Problem,
    labelled_elements,
    labelled_points,
    number,
)

TOLERANCE = 1e-3  # on the norm of the residual, as a share of that of the load


def _script(problem: Problem) -> str:
    # Left alone, OpenSees starts with no acceleration, which shifts the history by half an
    # increment. Its mass matrix is diagonal, so each load accelerates only its own node.
    masses = DENSITY * problem.thickness * area_weights(problem.points, problem.elements)
    loaded = np.flatnonzero(problem.forces.any(axis=1))
    lines = [
        "model basic -ndm 3 -ndf 6",
        f"section ElasticMembranePlateSection 1 {MODULUS} {POISSON} {problem.thickness} {DENSITY}",
        *("node " + " ".join(row) for row in labelled_points(problem)),
        *(f"element ASDShellQ4 {' '.join(row)} 1 -corotational" for row in labelled_elements(problem)),
        *(f"fix {node + 1} 1 1 1 1 1 1" for node in problem.clamped),
        "timeSeries Constant 1",
        "pattern Plain 1 1 {",
        *(f"  load {node + 1} {' '.join(map(number, problem.forces[node]))} 0 0 0" for node in loaded),
        "}",
        *(
            f"setNodeAccel {label} {dof} {number(force / masses[label - 1])} -commit"
            for label, dof, force in problem.loads()
        ),
        "constraints Plain",
        "numberer Plain",
        "system BandSPD",
        f"test NormUnbalance {number(TOLERANCE * float(np.linalg.norm(problem.forces)))} 50",
        "algorithm KrylovNewton",
        f"integrator HHT {1 + ALPHA}",
        "analysis Transient",
        f"recorder Node -file probe.txt -precision 12 -node {problem.probe + 1} -dof 1 2 3 disp",
        'puts "increments begin"',
        f"analyze {problem.increments} {number(problem.time_step)}",
        'puts "increments end"',
        "wipe",
    ]
    return "\n".join(lines) + "\n"


OPENSEES = Peer(
    name="opensees",
    program="OpenSees",
    argument="job.tcl",
    inputs=lambda problem: {"job.tcl": _script(problem)},
    history_file="probe.txt",
    parse_history=lambda text: [[float(value) for value in line.split()] for line in text.splitlines()],
    version=r"Version ([\d.]+)",
    begins="^increments begin",
    ends="^increments end",
)
