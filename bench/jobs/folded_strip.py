"""A strip, folded to a right angle along its length: bent by a force at its tip, then let go."""

import math

import numpy as np

from bench.jobs.answer import Answer
from bench.jobs.surface import Surface

LENGTH, LEG, THICKNESS = 1.0, 0.04, 0.002
MODULUS, DENSITY, BETA = 2.1e11, 7850, 5e-5
FORCE, PERIOD, SAMPLES = 120, 0.1, 100


def deck() -> str:
    surface, reach = Surface(), LEG / math.sqrt(2)
    surface.add_patch("STRIP", lambda s, t: (LENGTH * s, reach * (t - 1), reach * (t - 1)), 32, 2)
    surface.add_patch("STRIP", lambda s, t: (LENGTH * s, reach * t, -reach * t), 32, 2)
    mesh = surface.cards(ROOT=lambda x, _y, _z: x == 0, PROBE=lambda *at: at == (LENGTH, 0, 0))
    return f"""*HEADING
Steel strip, 1 m long and folded to an angle of 40 x 40 x 2 mm; bent by a force at its tip, then released
** Units: m, kg, s, N
{mesh}
*MATERIAL, NAME=STEEL
*ELASTIC
{MODULUS:g}, 0.3
*DENSITY
{DENSITY}
*DAMPING, BETA={BETA}
*SHELL SECTION, ELSET=STRIP, MATERIAL=STEEL
{THICKNESS}
*BOUNDARY
ROOT, ENCASTRE
*STEP, NAME=BEND, NLGEOM
*STATIC
0.5, 1
*CLOAD
PROBE, 3, {FORCE}
*END STEP
*STEP, NAME=RELEASE
*DYNAMIC
1e-05, {PERIOD}
*CLOAD, OP=NEW
*OUTPUT, FIELD, NUMBER INTERVAL={SAMPLES}
*END STEP
"""


def answer() -> Answer:
    """Mode n of a cantilever, with cos r cosh r = -1, takes 4 P L³ / (E I r⁴) of the static deflection."""
    stiffness = MODULUS * (THICKNESS * LEG**3 + LEG * THICKNESS**3) / 12
    roots = (np.arange(20) + 0.5) * np.pi
    for _ in range(10):
        roots += (np.cos(roots) + 1 / np.cosh(roots)) / (np.sin(roots) + np.tanh(roots) / np.cosh(roots))
    omega = roots**2 * math.sqrt(stiffness / (DENSITY * 2 * LEG * THICKNESS * LENGTH**4))
    # Released from rest, each mode is a sum of exp(s t) over the roots of s² + BETA omega² s + omega² = 0.
    spread = np.emath.sqrt((BETA * omega**2 / 2) ** 2 - omega**2)
    slow, fast = -BETA * omega**2 / 2 + spread, -BETA * omega**2 / 2 - spread
    rows = []
    for time in np.linspace(0, PERIOD, SAMPLES + 1):
        modes = (slow * np.exp(fast * time) - fast * np.exp(slow * time)) / (slow - fast)
        rows.append([1 + time, 4 * FORCE * LENGTH**3 / stiffness * (modes.real / roots**4).sum()])
    return Answer("the damped modes of an Euler-Bernoulli cantilever", "PROBE", 3, rows, "U3")
