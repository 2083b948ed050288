#include <doctest/doctest.h>

#include <random>

#include "nacre/model/model.hpp"

namespace nacre {
namespace {

TEST_CASE("a period of n increments takes n of them, each at exactly n h") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 1000; ++trial) {
    const auto count = static_cast<std::int64_t>(1 + random() % 100'000);
    const double period = static_cast<double>(1 + random() % 1000) / 70;
    const Step step{.increment = period / static_cast<double>(count), .period = period};
    REQUIRE(step.increment_count() == count);
    REQUIRE(step.time_after(count) == static_cast<double>(count) * step.increment);
  }
}

TEST_CASE("times that are typed with six digits add no sliver of an increment") {
  CHECK(Step{.increment = 0.333333, .period = 1}.increment_count() == 3);
  CHECK(Step{.increment = 0.333, .period = 1}.increment_count() == 4);
}

TEST_CASE("the last increment is shortened to end at the period") {
  const Step step{.increment = 0.375, .period = 1};
  CHECK(step.increment_count() == 3);
  CHECK(step.time_after(2) == 0.75);
  CHECK(step.time_after(3) == 1);

  const Step brief{.increment = 2, .period = 1e-9};
  CHECK(brief.increment_count() == 1);
  CHECK(brief.time_after(1) == 1e-9);
}

}  // namespace
}  // namespace nacre
