"""The sign and size of each load, from its card to the result file, against statics done by hand."""

import h5py
import numpy as np
import pytest

from bench.jobs.surface import Surface
from tests.cli.support import field, nacre

LENGTH, WIDTH, THICKNESS, DENSITY, MODULUS = 2.0, 0.5, 0.02, 1000.0, 3e9
AREA = LENGTH * WIDTH
MASS = DENSITY * THICKNESS * AREA
RIGIDITY = MODULUS * THICKNESS**3 / 12  # per unit width
CELLS = 16
CLAMP = "*BOUNDARY\nROOT, ENCASTRE\n"
CENTRE, TIP = (LENGTH / 2, WIDTH / 2, 0), (LENGTH, WIDTH / 2, 0)


def solve(folder, cards, cut=False):
    """The fields of a strip along x, at each time. Edge 2 of the element LAST is its tip."""
    surface = Surface()
    surface.add_patch("STRIP", lambda s, t: (LENGTH * s, WIDTH * t, 0), CELLS, 1, cut)
    mesh = surface.cards(ALL=lambda *_: True, ROOT=lambda x, *_: x == 0, TIP=lambda x, *_: x == LENGTH)
    (folder / "job.inp").write_text(
        f"{mesh}\n*ELSET, ELSET=LAST\n{2 * CELLS - 1 if cut else CELLS}\n"
        f"*MATERIAL, NAME=A\n*ELASTIC\n{MODULUS}, 0\n*DENSITY\n{DENSITY}\n"
        f"*SHELL SECTION, ELSET=STRIP, MATERIAL=A\n{THICKNESS}\n{cards}"
    )
    nacre("run", "job.inp", cwd=folder)
    with h5py.File(folder / "job.vtkhdf") as file:
        _, frames = np.unique(file["frames/time"][:], return_index=True)
        fields = {name: field(file, name)[frames] for name in ("U", "V", "RF", "RM")}
        fields["X"] = file["VTKHDF/Points"][:]
    fields["tip"] = fields["X"][:, 0] == LENGTH
    return fields


def step(*cards, parameters=""):
    return "\n".join([f"*STEP{parameters}", *cards, "*END STEP\n"])


def applied_force(fields):
    return -fields["RF"][-1].sum(axis=0)


@pytest.mark.parametrize("cut", [False, True], ids=["quads", "triangles"])
@pytest.mark.parametrize(
    ("line", "force", "at", "couple"),
    [
        ("STRIP, P, 3", (0, 0, 3 * AREA), CENTRE, 0),
        ("STRIP, HP, 3, 1, -2", (0, 0, AREA), CENTRE, 0),
        ("STRIP, HP, 3, -1, -2", (0, 0, 0), CENTRE, 0),
        ("STRIP, GRAV, 10, 0, 3, -4", (0, 6 * MASS, -8 * MASS), CENTRE, 0),
        ("STRIP, BX, 3", (3 * AREA * THICKNESS, 0, 0), CENTRE, 0),
        ("STRIP, BY, 3", (0, 3 * AREA * THICKNESS, 0), CENTRE, 0),
        ("STRIP, BZ, 3", (0, 0, 3 * AREA * THICKNESS), CENTRE, 0),
        ("STRIP, CENTRIF, 3, -1, 0, 0, 0, 2, 0", (3 * MASS * (1 + LENGTH / 2), 0, 0), CENTRE, 0),
        ("STRIP, TRVEC, 10, 3, 0, 4", (6 * AREA, 0, 8 * AREA), CENTRE, 0),
        ("STRIP, TRSHR, 10, 0, 3, 4", (0, 10 * AREA, 0), CENTRE, 0),
        ("LAST, EDLD2, 10, 3, 0, 4", (6 * WIDTH, 0, 8 * WIDTH), TIP, 0),
        ("LAST, EDNOR2, 3", (-3 * WIDTH, 0, 0), TIP, 0),
        ("LAST, EDSHR2, 3", (0, 3 * WIDTH, 0), TIP, 0),
        ("LAST, EDTRA2, 3", (0, 0, -3 * WIDTH), TIP, 0),
        ("LAST, EDMOM2, 3", (0, 0, 0), TIP, (0, 3 * WIDTH, 0)),
    ],
)
def test_the_reactions_balance_the_load(tmp_path, line, force, at, couple, cut):
    fields = solve(tmp_path, CLAMP + step("*STATIC", "*DLOAD", line), cut)
    moment = -(fields["RM"][-1] + np.cross(fields["X"], fields["RF"][-1])).sum(axis=0)
    assert applied_force(fields) == pytest.approx(force, abs=1e-6)
    assert moment == pytest.approx(np.cross(at, force) + couple, abs=1e-6)


def turned(cards):
    """The strip is turned about y as a whole, so that its normal points along x, and is held there."""
    return CLAMP + step(
        "*STATIC", "0.25, 1", "*BOUNDARY", f"ROOT, 5, 5, {np.pi / 2}", cards, parameters=", NLGEOM"
    )


@pytest.mark.parametrize(
    ("cards", "force"),
    [
        ("*DLOAD\nSTRIP, P, 0.01", (AREA, 0, 0)),
        ("*DLOAD\nSTRIP, HP, 0.01, 0, -1", (AREA * LENGTH / 2, 0, 0)),
        ("*DLOAD\nSTRIP, BZ, 0.01", (0, 0, AREA * THICKNESS)),
        ("*DLOAD\nSTRIP, TRVEC, 0.01, 1, 0, 0", (0, 0, -AREA)),
        ("*DLOAD, FOLLOWER=NO\nSTRIP, TRVEC, 0.01, 1, 0, 0", (AREA, 0, 0)),
        ("*DLOAD\nLAST, EDTRA2, 0.01", (-WIDTH, 0, 0)),
        ("*DLOAD\nLAST, EDNOR2, 0.01", (0, 0, WIDTH)),
        ("*DLOAD, FOLLOWER=NO\nLAST, EDLD2, 0.01, 0, 0, 1", (0, 0, WIDTH)),
        ("*CLOAD\nTIP, 3, 0.01", (0, 0, 2)),
        ("*CLOAD, FOLLOWER\nTIP, 3, 0.01", (2, 0, 0)),
    ],
)
def test_a_follower_load_turns_with_the_shell_and_another_does_not(tmp_path, cards, force):
    # The load is so small that the strip bends by less than 1e-4 radians.
    assert applied_force(solve(tmp_path, turned(cards))) / 0.01 == pytest.approx(force, abs=1e-3)


def test_an_edge_moment_rolls_the_strip_into_a_half_circle(tmp_path):
    load = f"LAST, EDMOM2, {-np.pi * RIGIDITY / LENGTH}"
    fields = solve(tmp_path, CLAMP + step("*STATIC", "0.1, 1", "*DLOAD", load, parameters=", NLGEOM"))
    for tip in fields["U"][-1][fields["tip"]]:
        assert tip == pytest.approx([-LENGTH, 0, 2 * LENGTH / np.pi], abs=0.01 * LENGTH)


def test_viscous_pressure_brakes_a_free_plate(tmp_path):
    start = "*INITIAL CONDITIONS, TYPE=VELOCITY\nALL, 3, 2\nALL, 1, 5\n"
    fields = solve(tmp_path, start + step("*DYNAMIC, DIRECT", "0.01, 1", "*DLOAD", "STRIP, VP, 30"))
    for velocity in fields["V"][-1]:
        assert velocity == pytest.approx([5, 0, 2 * np.exp(-30 * AREA / MASS)], rel=1e-3, abs=1e-9)


def test_a_plate_with_point_masses_falls_on_springs_and_dashpots(tmp_path):
    corners = [2, 3, 2 * CELLS + 1, 2 * CELLS + 2]
    mass, stiffness, damping = MASS + 4 * 1.5, 4 * 0.25, 4 * 0.5  # so soft that the plate is rigid
    cards = "".join(
        f"*ELEMENT, TYPE={kind}, ELSET={kind}\n" + "".join(f"{first + node}, {node}\n" for node in corners)
        for kind, first in (("MASS", 100), ("SPRING1", 200), ("DASHPOT1", 300))
    )
    cards += "*MASS, ELSET=MASS\n1.5\n*SPRING, ELSET=SPRING1\n3\n0.25\n*DASHPOT, ELSET=DASHPOT1\n3\n0.5\n"
    fields = solve(tmp_path, cards + step("*DYNAMIC, DIRECT", "0.1, 10", "*DLOAD", ", GRAV, 1e-3, 0, 0, 1"))
    decay = damping / (2 * mass)
    omega = np.sqrt(stiffness / mass - decay**2)
    swing = np.exp(-10 * decay) * (np.cos(10 * omega) + decay / omega * np.sin(10 * omega))
    assert fields["U"][-1][:, 2] == pytest.approx(1e-3 * mass / stiffness * (1 - swing), rel=2e-3)


def test_a_support_is_driven_by_its_acceleration_then_its_velocity_then_its_displacement(tmp_path):
    def driven(parameters, value):
        return step("*DYNAMIC, DIRECT", "0.25, 1", f"*BOUNDARY, {parameters}", f"ROOT, 1, 1, {value}")

    cards = CLAMP + "*AMPLITUDE, NAME=RISE\n0, 0, 1, 1\n" + driven("TYPE=ACCELERATION, AMPLITUDE=RISE", 6)
    cards += step("*DYNAMIC, DIRECT", "0.25, 1") + driven("TYPE=VELOCITY", 2) + driven("OP=MOD", 4)
    # t³ reaches 1 at a speed of 3, and the acceleration then stays at 6.
    fields = solve(tmp_path, cards)
    assert fields["U"][4::4, fields["X"][:, 0].argmin(), 0] == pytest.approx([1, 7, 9, 4])


def test_loads_and_supports_pass_from_step_to_step(tmp_path):
    def static(*cards):
        return step("*STATIC, DIRECT", "0.5, 1", *cards)

    stretch = 2 * LENGTH / (MODULUS * THICKNESS * WIDTH)  # under a unit force on each node of the tip
    cards = CLAMP + static("*CLOAD", "TIP, 1, 4") + static("*CLOAD", "TIP, 1, 6")
    cards += static("*BOUNDARY, FIXED", "TIP, 1", "*CLOAD, OP=NEW")
    cards += step("*FREQUENCY", "1") + static("*BOUNDARY, OP=NEW", "ROOT, ENCASTRE")
    fields = solve(tmp_path, cards)
    tip = fields["U"][:, fields["tip"], 0].mean(axis=1) / stretch
    assert tip == pytest.approx([0, 2, 4, 5, 6, 6, 6, 3, 0], abs=1e-6)


def test_fixed_holds_a_load_case_at_the_base_state(tmp_path):
    pushed = step("*STATIC", "*CLOAD", "TIP, 3, 1", parameters=", PERTURBATION")
    propped = step(
        "*STATIC", "*BOUNDARY, FIXED", "TIP, 3", "*DLOAD", "STRIP, P, 3", parameters=", PERTURBATION"
    )
    fields = solve(tmp_path, CLAMP + pushed + propped)
    assert fields["U"][-1, fields["tip"], 2] == pytest.approx(0, abs=1e-12)
    # The prop of a cantilever takes 3/8 of a uniform load.
    assert fields["RF"][-1, fields["tip"], 2].sum() == pytest.approx(-3 / 8 * 3 * AREA, rel=0.01)
