"""A plate with two blade stiffeners, under a triangular pulse of pressure."""

from functools import partial

from bench.jobs.answer import Answer, calculix_answer
from bench.jobs.surface import Point, Surface

LENGTH, BAY, BLADE = 1.0, 0.25, 0.04


def _plate(bay: int, s: float, t: float) -> Point:
    return LENGTH * s, BAY * (bay + t), 0


def _blade(bay: int, s: float, t: float) -> Point:
    return LENGTH * s, BAY * bay, -BLADE * t


def _deck(surface: Surface, along: int, across: int, deep: int) -> str:
    for bay in range(3):
        surface.add_patch(
            "PLATE", partial(_plate, bay), along, across, cut=bay == 0 and not surface.quadratic
        )
    for bay in (1, 2):
        surface.add_patch("BLADES", partial(_blade, bay), along, deep)
    mesh = surface.cards(
        FRAME=lambda x, y, _: x in (0, LENGTH) or y in (0, 3 * BAY),
        PROBE=lambda *at: at == (LENGTH / 2, 1.5 * BAY, 0),
    )
    return f"""*HEADING
Steel panel, 1 x 0.75 m, with two blade stiffeners; a pressure pulse of 60 kPa over 4 ms
** Units: m, kg, s, N
{mesh}
*MATERIAL, NAME=STEEL
*ELASTIC
2.1e11, 0.3
*DENSITY
7850
*SHELL SECTION, ELSET=PLATE, MATERIAL=STEEL
0.004
*SHELL SECTION, ELSET=BLADES, MATERIAL=STEEL
0.004
*AMPLITUDE, NAME=PULSE
0, 0, 0.001, 1, 0.004, 0
*BOUNDARY
FRAME, 1, 3
*STEP, NLGEOM
*DYNAMIC, DIRECT
0.0001, 0.01
*DLOAD, AMPLITUDE=PULSE
PLATE, P, -60000
*NODE PRINT, NSET=PROBE
U
*END STEP
"""


def deck() -> str:
    return _deck(Surface(), 36, 12, 3)


def answer() -> Answer:
    return calculix_answer(_deck(Surface(quadratic=True), 24, 6, 2), "the same cards on 528 S8R elements", 3)
