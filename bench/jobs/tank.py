"""A full tank with a conical roof: preloaded by its liquid and gas, then shaken at its base."""

import math

from bench.jobs.answer import Answer, calculix_answer
from bench.jobs.surface import Point, Surface
from bench.problem import number

RADIUS, HEIGHT, RISE, THICKNESS = 2.0, 6.0, 0.8, 0.008
DENSITY, LIQUID_PER_AREA = 7850, 1000  # the wall carries the liquid's mass, rho R / 2 per unit area
HEAD, GAS = 58860, 20000  # the liquid's pressure at the base, and that of the gas above it
SHAKE, OMEGA = 3, 100  # the base's acceleration is SHAKE cos(OMEGA t)
INCREMENT, PERIOD = 0.002, 0.16
STEEL = "*ELASTIC\n2.1e11, 0.3\n*DENSITY"


def _ring(s: float, radius: float, z: float) -> Point:
    return radius * math.cos(2 * math.pi * s), radius * math.sin(2 * math.pi * s), z


def _mesh(surface: Surface, around: int, up: int, inward: int) -> str:
    surface.add_patch("WALL", lambda s, t: _ring(s, RADIUS, HEIGHT * t), around, up)
    surface.add_patch("ROOF", lambda s, t: _ring(s, RADIUS * (1 - t), HEIGHT + RISE * t), around, inward)
    return surface.cards(BASE=lambda _x, _y, z: z == 0, PROBE=lambda *at: at == (RADIUS, 0, HEIGHT / 2))


def deck() -> str:
    return f"""*HEADING
Steel tank, 4 m across and 6 m high; filled and pressurised, then shaken near its first swaying mode
** Units: m, kg, s, N
{_mesh(Surface(), 32, 16, 4)}
*ELSET, ELSET=TANK
WALL, ROOF
*MATERIAL, NAME=STEEL
{STEEL}
{DENSITY}
** The wall carries the mass of the liquid.
*SHELL SECTION, ELSET=WALL, MATERIAL=STEEL, DENSITY={LIQUID_PER_AREA}
{THICKNESS}
*SHELL SECTION, ELSET=ROOF, MATERIAL=STEEL
{THICKNESS}
*AMPLITUDE, NAME=SHAKE, DEFINITION=PERIODIC
1, {OMEGA}, 0, 0
1, 0
*BOUNDARY
BASE, PINNED
*STEP, NAME=FILL, NLGEOM
*STATIC
*DLOAD
WALL, HP, {HEAD}, {HEIGHT}, 0
TANK, P, {GAS}
*OUTPUT, HISTORY
*NODE OUTPUT, NSET=PROBE
U
*NODE OUTPUT, NSET=BASE
RF
*END STEP
*STEP, NAME=SHAKE
*DYNAMIC, DIRECT
{INCREMENT}, {PERIOD}
*BOUNDARY, TYPE=ACCELERATION, AMPLITUDE=SHAKE
BASE, 1, 1, {SHAKE}
*OUTPUT, FIELD, FREQUENCY=10
*END STEP
"""


def answer() -> Answer:
    """CalculiX gets a denser wall, a pressure on each element, and the base's displacement as a table."""
    around, up = 16, 12
    mesh = _mesh(Surface(quadratic=True), around, up, 3)
    times = (n * INCREMENT for n in range(round(PERIOD / INCREMENT) + 1))
    motion = "\n".join(f"{number(t)}, {number(SHAKE * (1 - math.cos(OMEGA * t)) / OMEGA**2)}" for t in times)
    depths = (1 - (element // around + 0.5) / up for element in range(around * up))
    pressures = "\n".join(
        f"{label}, P, {number(GAS + HEAD * depth)}" for label, depth in enumerate(depths, 1)
    )
    text = f"""{mesh}
*MATERIAL, NAME=WET
{STEEL}
{DENSITY + LIQUID_PER_AREA / THICKNESS}
*MATERIAL, NAME=DRY
{STEEL}
{DENSITY}
*SHELL SECTION, ELSET=WALL, MATERIAL=WET
{THICKNESS}
*SHELL SECTION, ELSET=ROOF, MATERIAL=DRY
{THICKNESS}
*AMPLITUDE, NAME=MOTION
{motion}
*BOUNDARY
BASE, 1, 3
*STEP, NLGEOM
*STATIC
*DLOAD
{pressures}
ROOF, P, {GAS}
** A later dynamic step needs the energies from the first step on.
*EL PRINT, ELSET=ROOF, TOTALS=ONLY
ELSE
*NODE PRINT, NSET=PROBE
U
*END STEP
*STEP, NLGEOM
*DYNAMIC, DIRECT
{INCREMENT}, {PERIOD}
*BOUNDARY, AMPLITUDE=MOTION
BASE, 1, 1, 1
*END STEP
"""
    return calculix_answer(text, "on 240 S8R and S6 elements, with the base's displacement prescribed", 3)
