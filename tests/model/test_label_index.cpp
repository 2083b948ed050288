#include <doctest/doctest.h>

#include <limits>
#include <map>
#include <random>

#include "model/label_index.hpp"

namespace nacre {
namespace {

void check_against_map(const std::vector<Label>& labels) {
  std::map<Label, Index> first;
  for (Index i = 0; i < std::ssize(labels); ++i) first.emplace(labels[i], i);
  const LabelIndex index(labels);

  std::vector<Label> probes{0, std::numeric_limits<Label>::min(), std::numeric_limits<Label>::max()};
  for (const Label label : labels) probes.insert(probes.end(), {label, label ^ 1, label / 2});
  for (const Label label : probes) {
    const auto at = first.lower_bound(label);
    const Index above = at == first.end() ? -1 : at->second;
    REQUIRE(index.find_at_or_above(label).value_or(-1) == above);
    REQUIRE(index.find(label).value_or(-1) == (first.contains(label) ? above : -1));
  }

  REQUIRE(index.order().size() == labels.size());
  for (std::size_t i = 1; i < labels.size(); ++i)
    REQUIRE(labels[index.order()[i - 1]] <= labels[index.order()[i]]);

  const auto repeat = index.repeat();
  REQUIRE(repeat.has_value() == (first.size() < labels.size()));
  if (repeat) CHECK((repeat->first < repeat->second && labels[repeat->first] == labels[repeat->second]));
}

TEST_CASE("a label index agrees with std::map, for dense, sparse and clustered labels") {
  check_against_map({});
  check_against_map({std::numeric_limits<Label>::max(), std::numeric_limits<Label>::min()});
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<Label> labels(1 + random() % 60);
    for (Label& label : labels) {
      label = static_cast<Label>(random() >> (63 - trial % 50));
      if (trial % 3 == 0) label += static_cast<Label>(random() % 3) << 55;
    }
    check_against_map(labels);
  }
}

}  // namespace
}  // namespace nacre
