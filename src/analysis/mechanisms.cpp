#include "analysis/mechanisms.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/rigid_parts.hpp"
#include "linalg/null_space.hpp"

namespace nacre {
namespace {

/// A lever this short, for the size of its part, holds nothing. Decks often give no more digits.
constexpr double shortest_lever = 1e-6;

/// Each support and each spring with stiffness is one equation, of unit length, on the parts' unknowns.
NullSpace free_motions(const Model& model, const Step& step, std::span<const Point> positions,
                       const RigidParts& parts) {
  std::vector<SparseEntry> entries;
  std::vector<RigidParts::Term> terms;
  Index rows = 0;
  const auto end_equation = [&] {
    double size = 0;
    for (const auto& term : terms) size = std::hypot(size, term.first);
    for (const auto& [coefficient, unknown] : terms) entries.push_back({rows, unknown, coefficient / size});
    terms.clear();
    ++rows;
  };
  for (const Support& support : step.supports) {
    parts.express(support.node, support.dof, 1, terms);
    end_equation();
  }
  for (const Spring& spring : model.springs) {
    if (spring.stiffness == 0) continue;
    const auto [first, second] = spring.nodes;
    if (spring.kind == Spring::Kind::axial) {
      const Point line = to_point(to_vector(positions[first]) - to_vector(positions[second]));
      for (int dof = 0; dof < 3; ++dof) {
        parts.express(first, dof, line[dof], terms);
        parts.express(second, dof, -line[dof], terms);
      }
    } else {
      parts.express(first, spring.dofs[0], 1, terms);
      if (spring.kind == Spring::Kind::between_dofs) parts.express(second, spring.dofs[1], -1, terms);
    }
    end_equation();
  }
  return null_space(rows, parts.unknowns(), entries, shortest_lever);
}

/// Rounds to the fourth digit of `size`.
std::string rounded_text(const Vector3& a, double size) {
  const double unit = std::pow(10.0, std::floor(std::log10(size)) - 4);
  const auto rounded = [&](double value) { return unit * std::round(value / unit) + 0.0; };
  return fmt::format("({:.14g}, {:.14g}, {:.14g})", rounded(a.x), rounded(a.y), rounded(a.z));
}

/// In the sense that makes its largest component positive.
std::string direction_text(const Vector3& a) {
  const double largest = std::ranges::max(to_point(a), {}, [](double value) { return std::abs(value); });
  return rounded_text(normalised((1 / largest) * a), 1);
}

/// Of one part.
struct RigidMotion {
  RigidMotion(const RigidParts::Part& moved, std::span<const double> unknowns) : part(moved) {
    std::array<double, 6> values{};
    for (std::size_t dof = 0; dof < values.size(); ++dof) {
      if (part.unknowns[dof] >= 0) values[dof] = unknowns[part.unknowns[dof]];
    }
    shift = read3(values.data());
    turn = read3(&values[3]);
  }

  [[nodiscard]] Vector3 at(const Vector3& point) const {
    return shift + cross(turn, (1 / part.size) * (point - part.pivot));
  }
  /// How far it takes one of the part's nodes. A node that stands alone may only turn.
  [[nodiscard]] double reach(const Point& node) const {
    return part.has_shells ? length(at(to_vector(node))) : std::max(length(shift), length(turn));
  }

  [[nodiscard]] std::string text() const {
    constexpr double unnoticed = 1e-4;
    if (length(turn) <= unnoticed * length(shift)) return "move along " + direction_text(shift);
    // The point of the screw's axis that is nearest to the centre.
    const Vector3 on_axis = part.centre + (part.size / dot(turn, turn)) * cross(turn, at(part.centre));
    const bool slides = std::abs(dot(shift, turn)) > unnoticed * dot(turn, turn);
    return fmt::format("{} the axis {} through {}", slides ? "screw along" : "rotate about",
                       direction_text(turn), rounded_text(on_axis, part.size));
  }

  const RigidParts::Part& part;
  Vector3 shift{};  ///< of the pivot
  Vector3 turn{};   ///< the rotation times the part's size
};

}  // namespace

std::optional<std::string> find_mechanism(const Model& model, const Step& step,
                                          std::span<const Point> positions) {
  const RigidParts parts(model, step, positions);
  const NullSpace motions = free_motions(model, step, positions, parts);
  if (motions.dimension == 0) return {};

  Index most_moved = 0;
  double farthest = 0;
  for (Index node = 0; node < std::ssize(positions); ++node) {
    const double reach = RigidMotion(parts.part_of(node), motions.vector).reach(positions[node]);
    if (reach <= (1 + shortest_lever) * farthest) continue;
    most_moved = node;
    farthest = reach;
  }
  int others = -1;
  int moved_others = -1;
  for (const RigidParts::Part& part : parts.parts()) {
    const RigidMotion motion(part, motions.vector);
    if (std::ranges::max(part.unknowns) >= 0) ++others;
    if (length(motion.shift) + length(motion.turn) > shortest_lever * farthest) ++moved_others;
  }

  const RigidMotion motion(parts.part_of(most_moved), motions.vector);
  const Label label = model.nodes[most_moved].label;
  std::string text = motion.part.has_shells ? fmt::format("{} is free to {}, which moves node {} most",
                                                          others == 0 ? "the model" : "a part of the model",
                                                          motion.text(), label)
                                            : fmt::format("node {} is free to {}", label, motion.text());
  if (moved_others > 0) {
    text +=
        fmt::format(", and springs take {} other part{} along", moved_others, moved_others > 1 ? "s" : "");
  }
  if (motions.dimension > 1) text += fmt::format("; this is one of {} free motions", motions.dimension);
  return text;
}

}  // namespace nacre
