from dataclasses import replace

import numpy as np
import pytest

from bench import problems
from bench.deck import deck_text
from bench.mesh import area_weights, interval_weights
from bench.workloads import workloads
from tests.bench.support import installed


def resultant(problem):
    """The total force along z, and the x and y at which it acts."""
    forces = problem.forces[:, 2]
    return [forces.sum(), *(forces @ problem.points[:, :2] / forces.sum())]


def test_cantilever_load_acts_where_a_triangular_one_does():
    problem = problems.cantilever()
    assert resultant(problem) == pytest.approx([8000, 1, 0.96 * 2 / 3], rel=1e-13)
    assert list(problem.points[problem.probe]) == [1, 0.96, 0]
    assert (len(problem.elements), len(problem.clamped)) == (600, 25)


@pytest.mark.parametrize(("name", "cells"), [("panel-1k", 32), ("panel-10k", 100), ("panel-100k", 316)])
def test_panel_is_a_clamped_cylinder_loaded_at_its_crown(name, cells):
    problem = workloads(None)[name].build()
    assert (len(problem.elements), len(problem.clamped)) == (cells**2, 4 * cells)
    _, y, z = problem.points.T
    assert np.abs(np.hypot(y, z + 2) - 2).max() < 1e-15
    assert np.ptp(np.arctan2(y, z + 2)) == pytest.approx(0.5)
    assert resultant(problem) == pytest.approx([-8500, 0.5, 0])
    assert list(problem.points[problem.probe]) == [0.5, 0, 0]


def test_interval_weights_integrate_any_piecewise_linear_function():
    random = np.random.default_rng(0)
    for cells in range(1, 20):
        nodes, values = np.linspace(0, 1, cells + 1), random.random(cells + 1)
        low, high = np.sort(random.random(2))
        kinks = np.clip(nodes, low, high)
        exact = np.trapz(np.interp(kinks, nodes, values), kinks)
        assert interval_weights(cells, low, high) @ values == pytest.approx(exact, rel=1e-12)


def test_area_weights_agree_with_gauss_quadrature():
    random = np.random.default_rng(0)
    square = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    for _ in range(10):
        corners = square + random.uniform(-0.4, 0.4, (4, 2))
        expected = np.zeros(4)
        for point in square / np.sqrt(3):
            factors = (1 + square * point) / 2
            expected += factors.prod(axis=1) * np.linalg.det(corners.T @ (square * factors[:, ::-1] / 2))
        plane = np.linalg.qr(random.normal(size=(3, 2)))[0].T
        assert area_weights(corners @ plane, np.array([[0, 1, 2, 3]])) == pytest.approx(expected, rel=1e-12)


def test_shuffling_changes_only_the_labels():
    def without_labels(problem):
        loaded = np.hstack([problem.points, problem.forces])
        parts = loaded[problem.elements], loaded[problem.clamped], loaded[[problem.probe]]
        return [sorted(part.tolist()) for part in parts]

    plain = problems.panel(8)
    mixed = problems.shuffled(plain)
    assert without_labels(mixed) == without_labels(plain)
    assert np.ptp(mixed.elements, axis=1).mean() > 3 * np.ptp(plain.elements, axis=1).mean()


def test_triangles_cover_the_panel_on_its_own_nodes():
    plain, cut = (workloads(None)[name].build() for name in ("panel-1k", "panel-1k-triangles"))
    assert np.array_equal(cut.points, plain.points)
    assert np.array_equal(cut.forces, plain.forces)
    a, b, c = cut.points[cut.elements.T]
    normals = np.cross(b - a, c - a)
    assert normals[:, 2].min() > 0
    area = area_weights(plain.points, plain.elements).sum()
    assert np.linalg.norm(normals, axis=1).sum() / 2 == pytest.approx(area, rel=1e-12)
    assert "TYPE=S3" in deck_text(cut)


def test_gmsh_panel_is_the_same_problem_on_an_irregular_mesh():
    problem = problems.unstructured_panel(32, installed("gmsh"))
    assert len(problem.elements) == pytest.approx(32**2, rel=0.1)
    assert {3, 5} <= set(np.bincount(problem.elements.ravel()))
    assert resultant(problem) == pytest.approx([-8500, 0.5, 0], abs=1e-6)
    assert list(problem.points[problem.probe]) == [0.5, 0, 0]
    assert area_weights(problem.points, problem.elements).sum() == pytest.approx(1, rel=1e-4)


def test_i_beam_walls_share_the_nodes_of_their_junctions():
    problem = problems.i_beam(along=4, across=2)
    assert len(problem.points) == 5 * 7
    assert area_weights(problem.points, problem.elements).sum() == pytest.approx(3 * 1.2 * 0.12)
    assert list(problem.forces.sum(axis=0)) == pytest.approx([0, 2000, -9000])


def test_fewer_increments_keep_their_size():
    assert "\n8e-05, 0.00024\n" in deck_text(replace(problems.panel(2), increments=3))
