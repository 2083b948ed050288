"""The complete jobs of cases/: each has a deck, and an answer that does not come from nacre."""

from collections.abc import Callable
from dataclasses import dataclass

from bench.jobs import folded_strip, stiffened_panel, tank
from bench.jobs.answer import Answer


@dataclass(frozen=True)
class Job:
    deck: Callable[[], str]
    answer: Callable[[], Answer]


JOBS = {
    "stiffened-panel": Job(stiffened_panel.deck, stiffened_panel.answer),
    "tank": Job(tank.deck, tank.answer),
    "folded-strip": Job(folded_strip.deck, folded_strip.answer),
}
