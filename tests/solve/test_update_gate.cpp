#include <doctest/doctest.h>

#include "solve/hht.hpp"

using namespace nacre;

TEST_CASE("N3-update fails when a trial does not follow from the committed state") {
  Team team{1};
  const Layout layout{{0b111110}, team, chosen_instruction_set()};
  MotionState committed(layout.rows());
  const std::array vectors{&committed.position, &committed.velocity, &committed.acceleration,
                           &committed.algorithmic_acceleration};
  for (Vector* vector : vectors) *vector = {0, 1, 2, 3, 2, 1};
  HhtTrial trial(layout, HhtScheme::of(-0.05));
  trial.open(committed, 0.5, 0.5);
  trial.start(Guess::unmoved);
  trial.correct(Vector{0, 0.3, -0.1, 0.2, 0.7, 0.1});
  REQUIRE(passes(Gate::update, trial.update_defect()));

  for (Vector* vector : vectors) {
    (*vector)[4] = 2 + 1e-8;
    CHECK_FALSE(passes(Gate::update, trial.update_defect()));
    (*vector)[4] = 2;
  }
  trial.correct(Vector{1e-200, 0, 0, 0, 0, 0});  // at the support
  CHECK_FALSE(passes(Gate::update, trial.update_defect()));
}
