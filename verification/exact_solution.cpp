#include "verification/exact_solution.hpp"

namespace nacre::verification {

TimeStudy study_of(const Subject& subject, const SmallEquations& equations,
                   const std::function<Pair(const Taylor& t)>& solution, int steps) {
  const auto run = [=](int count) {
    SmallSystem system(equations);
    return integrate(subject, system, {.duration = 2, .steps = count});
  };
  const auto reference = [=](double time) {
    const auto [q1, q2] = solution({time, 1});
    return Motion{{{q1.value, q2.value, 0, 0, 0, 0},
                   {q1.first, q2.first, 0, 0, 0, 0},
                   {q1.second, q2.second, 0, 0, 0, 0}}};
  };
  return {.run = run, .reference = reference, .steps = steps};
}

}  // namespace nacre::verification
