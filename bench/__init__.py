"""The speed benchmark behind scripts/bench, and the generator of cases/."""
