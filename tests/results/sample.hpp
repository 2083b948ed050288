#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <string>
#include <vector>

#include "folder.hpp"
#include "nacre/results/result_file.hpp"
#include "results/result_writer.hpp"

// A model and frames whose every value follows from a formula. format-1.vtkhdf was written from
// `strip(2)` and its five frames, so these formulas must stay as they are.

namespace nacre::sample {

/// A row of squares with falling node labels. Its steps have 2 and `frames - 4` increments.
inline Model strip(Index squares, int frames = 5) {
  Model model{.title = "A strip\nof \xC2\xB5m <squares>"};
  for (Index i = 0; i < 2 * (squares + 1); ++i) {
    const Index column = i / 2;
    model.nodes.push_back(
        {.label = 5'000'000'000 - 7 * Label{i}, .position = {1.0 * column, 1.0 * (i % 2), 0}});
  }
  for (Index i = 0; i < squares; ++i) {
    model.elements.push_back({.label = 10 + i, .nodes = {2 * i, 2 * i + 2, 2 * i + 3, 2 * i + 1}});
  }
  model.materials = {{.name = "STEEL", .youngs_modulus = 2e11, .poissons_ratio = 0.3, .density = 7800}};
  model.sections = {{.material = 0, .thickness = 0.01}};
  model.node_sets = {{"ROOT", {1, 0}}, {"EMPTY", {}}, {"A/../B", {3}}};
  model.element_sets = {{"FIRST", {0}}};
  model.steps = {
      {.name = "Push", .nonlinear_geometry = true, .increment = 0.25, .period = 0.5, .alpha = -0.25},
      {.increment = 0.25, .period = 0.25 * (frames - 4), .alpha = 0}};
  model.steps[0].supports = {{.node = 0, .dof = 2}};
  model.steps[0].loads = {{.node = 3, .dof = 2, .magnitude = -5}};
  return model;
}

inline Increment increment(int k) {
  Increment result{.step = k < 3 ? 1 : 2, .number = k < 3 ? k : k - 3, .time = 0.25 * (k < 3 ? k : k - 1)};
  result.energies = {.kinetic = k + 0.5, .strain = k + 0.25, .drill = k + 0.125, .external_work = 2.0 * k};
  result.gates[Gate::corrections] = k;
  result.gates[Gate::moment_balance_plain] = 1.0 / (k + 3);
  return result;
}

inline std::vector<Point> field(std::size_t nodes, int k, std::size_t which) {
  std::vector<Point> values(nodes);
  for (std::size_t node = 0; node < nodes; ++node) {
    values[node] = {1.0 / (k + 3), static_cast<double>(which + 1) / 7, static_cast<double>(node) / 9};
  }
  return values;
}

/// Frame `k`, with the memory that it views.
struct State {
  State(const Model& model, int k) : frame{.increment = increment(k)} {
    for (std::size_t which = 0; which < fields.size(); ++which) {
      fields[which] = field(model.nodes.size(), k, which);
      frame.fields[which] = fields[which];
    }
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  std::array<std::vector<Point>, 8> fields;
  Frame frame;
};

inline void commit(ResultWriter& writer, const Model& model, int frames) {
  for (int k = 0; k < frames; ++k) writer.commit(State(model, k).frame);
}

inline void write(const std::filesystem::path& file, const Model& model, int frames) {
  ResultWriter writer(file, model, Policy::strict);
  commit(writer, model, frames);
  writer.finish();
}

/// Checks that the file holds the first `count` frames, bit for bit, and no more.
/// With a `stride`, it reads only the last frame and every so many before it.
inline void check_frames(const ResultFile& file, int count, int stride = 1) {
  const ResultContents& contents = file.contents();
  REQUIRE(std::ssize(contents.frames) == count);
  std::vector<Point> values(contents.node_labels.size());
  for (int k = count - 1; k >= 0; k -= stride) {
    const Increment& found = contents.frames[static_cast<std::size_t>(k)];
    const Increment expected = increment(k);
    CHECK(found.step == expected.step);
    CHECK(found.number == expected.number);
    CHECK(found.time == expected.time);
    CHECK(found.energies.kinetic == expected.energies.kinetic);
    CHECK(found.energies.strain == expected.energies.strain);
    CHECK(found.energies.drill == expected.energies.drill);
    CHECK(found.energies.external_work == expected.energies.external_work);
    CHECK(found.gates[Gate::corrections] == expected.gates[Gate::corrections]);
    CHECK(found.gates[Gate::moment_balance_plain] == expected.gates[Gate::moment_balance_plain]);
    CHECK(std::isnan(found.gates[Gate::psi]));
    for (std::size_t which = 0; which < 8; ++which) {
      file.read(static_cast<Field>(which), static_cast<std::size_t>(k), values);
      CHECK(std::ranges::equal(values, field(values.size(), k, which)));
    }
  }
}

}  // namespace nacre::sample
