#pragma once

#include <algorithm>
#include <iterator>
#include <string>
#include <vector>

#include "model/variables.hpp"
#include "nacre/results/result_file.hpp"

// Which fields there are, what they are called, and which of them a model asks for.

namespace nacre {

static_assert(field_names.size() == nodal_field_count + section_field_count);

/// Every field at nodes, and then the section fields at elements.
inline constexpr auto field_keys = [] {
  std::array<FieldKey, field_names.size() + section_field_count> keys{};
  for (std::size_t i = 0; i < keys.size(); ++i) {
    keys[i] = i < field_names.size()
                  ? FieldKey{static_cast<Field>(i), Location::nodes}
                  : FieldKey{static_cast<Field>(i - section_field_count), Location::elements};
  }
  return keys;
}();

/// In the order of `field_keys`.
using FieldKeys = std::vector<FieldKey>;

/// The columns of S, and the first of each ply's in SPLY: four for the bottom face and four for the top.
inline constexpr std::size_t stress_components = 8;
/// A ply also has S13 and S23 at its middle and its top.
inline constexpr std::size_t ply_components = stress_components + 4;

[[nodiscard]] constexpr bool is_vector(Field field) {
  return static_cast<std::size_t>(field) < nodal_field_count;
}

[[nodiscard]] constexpr std::string_view name_of(Field field) {
  return field_names[static_cast<std::size_t>(field)];
}

[[nodiscard]] constexpr std::string_view name_of(Location location) {
  return location == Location::nodes ? "nodes" : "elements";
}

/// Such as "nodes/U".
[[nodiscard]] std::string name_of(FieldKey key);

[[nodiscard]] inline bool holds(const FieldKeys& keys, FieldKey key) {
  return std::ranges::find(keys, key) != keys.end();
}

template <class Condition>
[[nodiscard]] FieldKeys keys_where(const Condition& condition) {
  FieldKeys keys;
  std::ranges::copy_if(field_keys, std::back_inserter(keys), condition);
  return keys;
}

[[nodiscard]] inline const std::vector<Label>& labels_at(const ResultContents& contents, Location location) {
  return location == Location::nodes ? contents.node_labels : contents.element_labels;
}

/// The nodes or the elements of a history, or of a request for one.
template <class Sampled>
[[nodiscard]] auto& members_at(Sampled& sampled, Location location) {
  return location == Location::nodes ? sampled.nodes : sampled.elements;
}

[[nodiscard]] FieldKeys joined(const FieldKeys& first, const FieldKeys& second);

/// 0 if no section has plies.
[[nodiscard]] int most_plies(const Model& model);
[[nodiscard]] std::vector<std::string> component_names(Field field, int plies);

[[nodiscard]] FieldKeys frame_fields(const Model& model, const Step& step);
[[nodiscard]] FieldKeys history_fields(const Model& model, const HistoryRequest& request);
/// What is computed at every increment: the default fields, and any other that a request names.
[[nodiscard]] FieldKeys tracked_fields(const Model& model);

}  // namespace nacre
