"""The keyword deck that nacre and CalculiX both read."""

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


def deck_text(problem: Problem) -> str:
    clamped = [str(node + 1) for node in problem.clamped]
    lines = [
        "*HEADING",
        problem.title,
        "** Units: m, kg, s, N",
        "*NODE",
        *map(", ".join, labelled_points(problem)),
        f"*ELEMENT, TYPE={'S3' if problem.has_triangles else 'S4'}, ELSET=SHELL",
        *map(", ".join, labelled_elements(problem)),
        "*NSET, NSET=CLAMPED",
        *(", ".join(clamped[k : k + 12]) for k in range(0, len(clamped), 12)),
        f"*NSET, NSET={problem.probe_set}",
        str(problem.probe + 1),
        "*MATERIAL, NAME=STEEL",
        "*ELASTIC",
        f"{MODULUS:g}, {POISSON:g}",
        "*DENSITY",
        number(DENSITY),
        "*SHELL SECTION, ELSET=SHELL, MATERIAL=STEEL",
        number(problem.thickness),
        "*BOUNDARY",
        "CLAMPED, 1, 6",
        f"*STEP, NLGEOM, INC={10 * problem.increments}",
        f"*DYNAMIC, DIRECT, ALPHA={ALPHA}",
        f"{number(problem.time_step)}, {number(problem.duration)}",
        "*CLOAD",
        *(f"{label}, {dof}, {number(value)}" for label, dof, value in problem.loads()),
        f"*NODE PRINT, NSET={problem.probe_set}",
        "U",
        "*END STEP",
    ]
    return "\n".join(lines) + "\n"
