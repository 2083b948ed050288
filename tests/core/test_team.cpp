#include <doctest/doctest.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "core/team.hpp"

using nacre::Team;

TEST_CASE("a team runs every task exactly once, also after its workers slept") {
  for (const int threads : {1, 2, 5}) {
    Team team(threads);
    std::vector<int> visits(37);
    for (int loop = 0; loop < 2000; ++loop) {
      if (loop == 1000) std::this_thread::sleep_for(std::chrono::milliseconds(50));
      team.for_each(37, [&](int i) { ++visits[i]; });
    }
    CHECK(std::ranges::count(visits, 2000) == 37);
  }
}

TEST_CASE("a background job's exception reaches the caller once") {
  for (const int threads : {1, 2}) {
    Team team(threads);
    auto job = [] { throw std::runtime_error("disk full"); };
    team.start_background(job);
    CHECK_THROWS_WITH(team.finish_background(), "disk full");
    CHECK_NOTHROW(team.finish_background());
  }
}
