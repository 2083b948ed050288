"""code_aster: DKT with large rotations, full Newton, MUMPS, and no field stored but the last."""

import re
from collections import defaultdict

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

_EXPORT = """\
P ncpus 1
P memory_limit 12000
P time_limit 86400
F mail job.mail D 20
F comm job.comm D 1
F resu job.resu R 8
"""


def _mesh(problem: Problem, node_groups: dict[str, list[int]]) -> str:
    quads = labelled_elements(problem)
    blocks = [
        ["COOR_3D", *("N" + " ".join(row) for row in labelled_points(problem))],
        ["QUAD4", *("M" + " N".join(row) for row in quads)],
        ["GROUP_MA", "SHELL", *("M" + row[0] for row in quads)],
        *(["GROUP_NO", name, *(f"N{label}" for label in labels)] for name, labels in node_groups.items()),
    ]
    return "".join("\n".join(block) + "\nFINSF\n" for block in blocks) + "FIN\n"


def _commands(problem: Problem, forces: list[str]) -> str:
    force_lines = ",\n    ".join(forces)
    return f"""\
DEBUT(LANG="EN")
grid = LIRE_MAILLAGE(UNITE=20, FORMAT="ASTER")
shell = AFFE_MODELE(MAILLAGE=grid, AFFE=_F(GROUP_MA="SHELL", MODELISATION="DKT", PHENOMENE="MECANIQUE"))
elastic = DEFI_MATERIAU(ELAS=_F(RHO={DENSITY}, E={MODULUS}, NU={POISSON}))
matter = AFFE_MATERIAU(MAILLAGE=grid, AFFE=_F(GROUP_MA="SHELL", MATER=elastic))
wall = AFFE_CARA_ELEM(MODELE=shell, COQUE=_F(EPAIS={problem.thickness}, GROUP_MA="SHELL"))
zeros = dict.fromkeys(["DX", "DY", "DZ", "DRX", "DRY", "DRZ"], 0.0)
support = AFFE_CHAR_CINE(MODELE=shell, MECA_IMPO=_F(GROUP_NO="CLAMPED", **zeros))
forces = AFFE_CHAR_MECA(MODELE=shell, FORCE_NODALE=[
    {force_lines}])
instants = DEFI_LIST_REEL(VALE=[k * {problem.time_step} for k in range({problem.increments + 1})])
motion = DYNA_NON_LINE(
    MODELE=shell, CARA_ELEM=wall, CHAM_MATER=matter, EXCIT=[_F(CHARGE=support), _F(CHARGE=forces)],
    COMPORTEMENT=_F(DEFORMATION="GROT_GDEP", RELATION="ELAS"),
    SCHEMA_TEMPS=_F(FORMULATION="DEPLACEMENT", SCHEMA="HHT", MODI_EQUI="OUI", ALPHA={ALPHA}),
    INCREMENT=_F(LIST_INST=instants), ARCHIVAGE=_F(PAS_ARCH={problem.increments}),
    NEWTON=_F(REAC_ITER=1), CONVERGENCE=_F(RESI_GLOB_RELA=1e-4, ITER_GLOB_MAXI=30),
    OBSERVATION=_F(GROUP_NO="PROBE", NOM_CHAM="DEPL", NOM_CMP=["DX", "DY", "DZ"]))
probe = RECU_TABLE(CO=motion, NOM_TABLE="OBSERVATION")
IMPR_TABLE(TABLE=probe, NOM_PARA=["NOM_CMP", "VALE"], FORMAT_R="E20.12", UNITE=8)
FIN()
"""


def _inputs(problem: Problem) -> dict[str, str]:
    # A force applies to a group, so the nodes with equal forces share one.
    labels_by_force = defaultdict(list)
    for label, force in enumerate(problem.forces.tolist(), 1):
        if any(force):
            labels_by_force["FX={}, FY={}, FZ={}".format(*map(number, force))].append(label)
    groups = {"CLAMPED": (problem.clamped + 1).tolist(), "PROBE": [problem.probe + 1]}
    forces = []
    for k, (components, labels) in enumerate(labels_by_force.items()):
        groups[f"LOAD{k}"] = labels
        forces.append(f'_F(GROUP_NO="LOAD{k}", {components})')
    return {"job.export": _EXPORT, "job.mail": _mesh(problem, groups), "job.comm": _commands(problem, forces)}


def _history(text: str) -> list[list[float]]:
    rows = re.findall(r"DX +(\S+)\s+DY +(\S+)\s+DZ +(\S+)", text)
    return [[float(value) for value in row] for row in rows[1:]]  # the first is the state at rest


CODE_ASTER = Peer(
    name="code_aster",
    program="run_aster",
    argument="job.export",
    inputs=_inputs,
    history_file="job.resu",
    parse_history=_history,
    version=r"Version (\d+\.\d+\.\d+)",
    begins=r"Instant de calcul|Time of computation",
    ends=r"\[100%\]",
)
