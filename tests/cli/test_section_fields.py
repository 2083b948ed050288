"""Section forces, strains and stresses against beam and laminate theory. Frames hold them to 1e-7."""

import random

import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.cli.strips import CLAMP, PLAIN, STEEL, Solved, mesh, node, static, tip_load

EVERYWHERE = "*OUTPUT, FIELD\n*ELEMENT OUTPUT\nSF, SE, S\n"


def mises(s):
    return np.sqrt(((s[..., 0] - s[..., 1]) ** 2 + s[..., 0] ** 2 + s[..., 1] ** 2) / 2 + 3 * s[..., 2] ** 2)


def test_cantilever_under_a_tip_load(tmp_path):
    """1 N downwards stretches the top: 10 (1 - x) N m/m, 10 N/m and 0.6 (1 - x) MPa."""
    run = Solved(tmp_path, mesh() + PLAIN + CLAMP + static(tip_load(3, -1) + EVERYWHERE))
    # An element's moment is constant along it, so the nodes of the two ends have that of its centre.
    nodal_x = np.clip(run.points[:, 0], 1 / 80, 1 - 1 / 80)
    for read, x in ((run.at_elements, run.centres[:, 0]), (run.at_nodes, nodal_x)):
        arm = 1 - x
        assert_allclose(read("SM")[-1], np.outer(10 * arm, [1, 0, 0]), atol=1e-5)
        assert_allclose(read("SF")[-1], np.outer(x * 0 + 10, [0, 0, 0, -1, 0]), atol=1e-5)
        assert_allclose(read("SK")[-1], np.outer(arm / (2e11 * 1e-7 / 12), [1, 0, 0]), atol=1e-9)
        assert_allclose(read("SE")[-1, :, 3], -10 / (5 / 6 * 1e11 * 0.01), rtol=1e-6)
        assert_allclose(read("S")[-1], np.outer(0.6e6 * arm, [-1, 0, 0, 1, 1, 0, 0, 1]), atol=1)
        assert_allclose(read("MISES")[-1, :, 0], 0.6e6 * arm, atol=1)
        assert not read("S")[0].any()


def test_triangles_give_the_cantilevers_stress(tmp_path):
    run = Solved(tmp_path, mesh(split=lambda i, j: True) + PLAIN + CLAMP + static(tip_load(3, -1)))
    assert_allclose(run.at_elements("S")[-1, :, 4], 0.6e6 * (1 - run.centres[:, 0]), atol=0.02 * 0.6e6)
    assert_allclose(run.at_nodes("S")[-1, :, 4], 0.6e6 * (1 - run.points[:, 0]), atol=0.02 * 0.6e6)


def test_nodes_have_the_stress_of_the_edge_in_bending_within_the_plane(tmp_path):
    couple = f"*CLOAD\n{node(40, 0)}, 1, -100\n{node(40, 2)}, 1, 100\n"
    run = Solved(tmp_path, mesh() + PLAIN + CLAMP + static(couple))
    expected = 10 * (run.points[:, 1] - 0.05) / (0.01 * 0.1**3 / 12)
    assert_allclose(run.at_nodes("S")[-1, :, 0], expected, atol=1e-3 * expected.max())


def turned_moduli(degrees, e1=1.4e11, e2=1e10, nu12=0.3, g12=5e9):
    """A ply's stiffness in its own axes, and the matrix that takes strains there (Jones, chapter 2)."""
    c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    moduli = np.linalg.inv([[1 / e1, -nu12 / e1, 0], [-nu12 / e1, 1 / e2, 0], [0, 0, 1 / g12]])
    return moduli, np.array(
        [[c * c, s * s, c * s], [s * s, c * c, -c * s], [-2 * c * s, 2 * c * s, c * c - s * s]]
    )


TAPE = "*MATERIAL, NAME=TAPE\n*ELASTIC, TYPE=LAMINA\n1.4e11, 1e10, 0.3, 5e9, 5e9, 3e9\n*DENSITY\n1600\n"


def composite(plies, elements="ALL"):
    rows = "".join(f"{thickness}, , TAPE, {angle}\n" for thickness, angle in plies)
    return f"{TAPE}*SHELL SECTION, ELSET={elements}, COMPOSITE\n{rows}"


@pytest.mark.parametrize("seed", range(3))
def test_plies_against_laminate_theory(tmp_path, seed):
    """Every node is driven to a uniform strain and curvature of a random, unsymmetric layup."""
    draw = random.Random(seed)
    plies = [(round(draw.uniform(2e-4, 1e-3), 6), draw.randint(-90, 90)) for _ in range(3 + seed)]
    e, k = (np.array([draw.uniform(-size, size) for _ in range(3)]) for size in (1e-3, 0.5))
    drive = "*BOUNDARY\n"
    for i in range(5):
        for j in range(3):
            x, y = i / 4, 0.05 * j
            w = -(k[0] * x * x + k[1] * y * y + k[2] * x * y) / 2
            u = [e[0] * x + e[2] * y / 2, e[1] * y + e[2] * x / 2, w]
            turns = [-(k[1] * y + k[2] * x / 2), k[0] * x + k[2] * y / 2, 0]
            drive += "".join(f"{node(i, j)}, {d}, {d}, {float(v)}\n" for d, v in enumerate(u + turns, 1))
    run = Solved(tmp_path, mesh(4) + composite(plies) + static(drive + EVERYWHERE))

    faces = np.cumsum([0] + [thickness for thickness, _ in plies])
    faces -= faces[-1] / 2
    expected, forces, moments = [], np.zeros(3), np.zeros(3)
    for (_, angle), low, high in zip(plies, faces, faces[1:], strict=False):
        moduli, turn = turned_moduli(angle)
        stresses = [moduli @ turn @ (e + z * k) for z in (low, high)]
        expected.append(np.concatenate([[*s, mises(s)] for s in stresses]))
        powers = [(high**n - low**n) / n for n in (1, 2, 3)]
        forces += turn.T @ moduli @ turn @ (powers[0] * e + powers[1] * k)
        moments += turn.T @ moduli @ turn @ (powers[1] * e + powers[2] * k)
    expected = np.array(expected)
    for read in (run.at_elements, run.at_nodes):
        for name, values in {
            "S": np.concatenate([expected[0, :4], expected[-1, 4:]]),
            "MISES": expected[:, 3::4].max(keepdims=True)[0],
            "SF": [*forces, 0, 0],
            "SM": moments,
            "SE": [*e, 0, 0],
            "SK": k,
            "SPLY": np.pad(expected, ((0, 0), (0, 4))).ravel(),
        }.items():
            assert abs(read(name)[-1] - values).max() < 1e-6 * np.abs(values).max(), name


def test_shear_stress_is_a_parabola_through_like_plies_and_absent_plies_are_nan(tmp_path):
    sections = composite([(0.002, 0)] * 4, "FAR") + PLAIN.replace("ELSET=ALL", "ELSET=NEAR")
    run = Solved(tmp_path, mesh() + sections + CLAMP + static(tip_load(3, 1)))
    plies = run.at_elements("SPLY")[-1].reshape(-1, 4, 12)
    heights = np.arange(1, 9).reshape(4, 2) / 4 - 1
    parabola = 1.5 * 10 / 0.008 * (1 - heights**2)
    assert_allclose(plies[run.elements.index(node(30, 0)), :, 8::2], parabola, atol=1e-2)
    plain = run.elements.index(node(5, 0))
    assert_allclose(plies[plain, 0, :8], run.at_elements("S")[-1, plain])
    assert np.isnan(plies[plain, 1:]).all()


def test_a_large_rigid_rotation_turns_the_stresses_with_the_shell(tmp_path):
    """A follower load bends and stretches the strip; then its root turns by 2.4 rad about a skew axis."""
    loads = (tip_load(3, 300, 8) + tip_load(1, 2000, 8)).replace("*CLOAD", "*CLOAD, FOLLOWER")
    steps = f"*STEP, NLGEOM\n*STATIC\n0.25, 1\n{loads}*END STEP\n"
    axis = np.array([2, 1, 2]) / 3
    for angle in 0.3 * np.arange(1, 9):
        steps += "*STEP, NLGEOM\n*STATIC\n*BOUNDARY\n"
        for j in range(3):
            p = np.array([0, 0.05 * j, 0])
            u = np.sin(angle) * np.cross(axis, p) + (1 - np.cos(angle)) * np.cross(axis, np.cross(axis, p))
            steps += "".join(
                f"{node(0, j)}, {d}, {d}, {float(v)}\n" for d, v in enumerate([*u, *angle * axis], 1)
            )
        steps += "*END STEP\n"
    run = Solved(tmp_path, mesh(8, split=lambda i, j: i % 2) + PLAIN + CLAMP + steps)
    bent = np.flatnonzero(run.file["frames/step"][:] == 1)[-1]
    assert np.linalg.norm(run.at_nodes("U")[-1] - run.at_nodes("U")[bent], axis=1).max() > 1
    for values in (*map(run.at_elements, ("S", "SF", "SM", "SE", "SK")), run.at_nodes("S")):
        assert abs(values[-1] - values[bent]).max() < 1e-6 * abs(values[bent]).max()


@pytest.mark.parametrize("seed", range(3))
def test_nodal_averages_do_not_depend_on_the_elements_senses(tmp_path, seed):
    """A node takes the sense of its element of the lowest label."""
    flipped, draw = set(), random.Random(seed)

    def shuffle(number, nodes):
        start = draw.randrange(len(nodes))
        if draw.random() < 0.5:
            flipped.add(number)
            nodes = nodes[::-1]
        return nodes[start:] + nodes[:start]

    loads = tip_load(3, 1, 8) + tip_load(2, 9, 8) + tip_load(1, 300, 8) + tip_load(4, 0.5, 8)
    rest = PLAIN + CLAMP + static(loads + EVERYWHERE)
    plain = Solved(tmp_path, mesh(8, split=lambda i, j: i % 3 == 0) + rest, name="plain")
    mixed = Solved(tmp_path, mesh(8, split=lambda i, j: i % 3 == 0, reorder=shuffle) + rest)
    offsets, connectivity = (
        mixed.file[f"model/{name}"][:] for name in ("connectivity_offsets", "connectivity")
    )
    owners = np.repeat(mixed.elements, np.diff(offsets))
    over = np.array([owners[connectivity == i].min() in flipped for i in range(len(mixed.nodes))])
    assert 0 < over.sum() < len(over)

    # Turned over about direction 1, directions 2 and 3 are reversed.
    for name, columns, signs in (
        ("S", [4, 5, 6, 7, 0, 1, 2, 3], [1, 1, -1, 1] * 2),
        ("SF", range(5), [1, 1, -1, -1, 1]),
        ("SM", range(3), [-1, -1, 1]),
        ("MISES", [0], [1]),
    ):
        expected = plain.at_nodes(name)[-1]
        expected[over] = expected[over][:, columns] * signs
        assert abs(mixed.at_nodes(name)[-1] - expected).max() < 1e-6 * abs(expected).max(), name


def kinked(degrees):
    """Turns the far half upwards about y."""
    c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return lambda x, y: (x, y, 0) if x <= 0.5 else (float(0.5 + c * (x - 0.5)), y, float(s * (x - 0.5)))


def two_sections(far_thickness):
    section = "*SHELL SECTION, ELSET={}, MATERIAL=STEEL\n{}\n"
    return STEEL + section.format("NEAR", 0.01) + section.format("FAR", far_thickness)


@pytest.mark.parametrize(
    ("degrees", "far_thickness", "is_averaged"),
    [(0, 0.01, True), (15, 0.01, True), (0, 0.005, False), (60, 0.01, False), (165, 0.01, False)],
    ids=["two equal sections", "a slight kink", "a step", "a fold", "a knife edge"],
)
def test_only_like_elements_are_averaged(tmp_path, degrees, far_thickness, is_averaged):
    """Under an end moment of 10 N m/m every surface has 60 / t²."""
    deck = mesh(8, kinked(degrees)) + two_sections(far_thickness) + CLAMP + static(tip_load(5, 1, 8))
    run = Solved(tmp_path, deck)
    joint = np.isin(run.nodes, [node(4, j) for j in range(3)])
    stresses = run.at_nodes("S")[-1]
    assert np.isfinite(stresses[~joint]).all()
    assert_allclose(run.at_nodes("MISES")[-1, joint], 60 / far_thickness**2, rtol=1e-5)
    assert_allclose(stresses[joint, 4], 0.6e6 if is_averaged else np.nan, rtol=1e-5)
    assert run.inspect()["peaks"]["S"]["value"] ** 2 == pytest.approx((60 / far_thickness**2) ** 2, rel=1e-5)


def test_direction_1_may_reverse_between_neighbours(tmp_path):
    """On an arc about y, the projection of X reverses where the shell is upright."""
    arc = mesh(16, lambda x, y: (float(np.sin(np.pi * x)), y, float(1 - np.cos(np.pi * x))))
    run = Solved(tmp_path, arc + PLAIN + CLAMP + static(tip_load(1, 1, 16) + EVERYWHERE))
    shear = run.at_elements("SF")[-1, [run.elements.index(node(i, 0)) for i in (7, 8)], 3]
    assert shear[0] == pytest.approx(-shear[1], rel=1e-3)
    assert run.at_nodes("SF")[-1, run.nodes.index(node(8, 0)), 3] == pytest.approx(shear[0], rel=1e-3)
    assert abs(shear[0]) == pytest.approx(10, rel=0.01)


def test_a_taper_is_averaged(tmp_path):
    thicknesses = "*NODAL THICKNESS\n" + "".join(
        f"{node(i, j)}, {0.02 - 0.01 * i / 40}\n" for i in range(41) for j in range(3)
    )
    section = STEEL + thicknesses + "*SHELL SECTION, ELSET=ALL, MATERIAL=STEEL, NODAL THICKNESS\n"
    run = Solved(tmp_path, mesh() + section + CLAMP + static(tip_load(5, 1)))
    x = run.points[:, 0]
    inner = (x > 0) & (x < 1)
    assert_allclose(run.at_nodes("S")[-1, inner, 4], 60 / (0.02 - 0.01 * x[inner]) ** 2, rtol=1e-3)
