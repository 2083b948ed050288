#include "assembly/element_sections.hpp"

#include <fmt/format.h>

#include <map>
#include <numbers>

namespace nacre {
namespace {

constexpr double one_degree = std::numbers::pi / 180;
/// A direction within 0.1 degree of the normal has no firm projection.
const double least_projection = std::sin(0.1 * one_degree);

/// An element as its section sees it.
class Facet {
 public:
  Facet(const Model& model, const Element& element) : model_(model), element_(element) {
    const Vector3 first = corner(2) - corner(0);
    size_ = length(first);
    normal_ = normalised(cross(normalised(first), normalised(corner(3) - corner(1))));
    for (int i = 0; i < corners(); ++i) centre_ += (1.0 / corners()) * corner(i);
  }

  [[nodiscard]] Mat3<double> axes(std::optional<Index> orientation) const {
    const Vector3 first = orientation ? direction_of(*orientation) : default_direction();
    return {first, cross(normal_, first), normal_};
  }

  /// The mean over the area. ∫N_i dA is in proportion to the area plus that of the triangle at corner i.
  [[nodiscard]] double nodal_thickness() const {
    const auto area_at = [&](int i) {
      return dot(cross(corner(i + 1) - corner(i), corner(i + corners() - 1) - corner(i)), normal_);
    };
    const auto thickness_at = [&](int i) { return model_.nodes[element_.nodes[i]].thickness.value(); };
    double excess = 0, weights = 0;
    for (int i = 0; i < corners(); ++i) {
      const double weight = area_at(0) + area_at(2) + area_at(i);
      excess += weight * (thickness_at(i) - thickness_at(0));
      weights += weight;
    }
    return thickness_at(0) + excess / weights;
  }

 private:
  [[nodiscard]] int corners() const { return static_cast<int>(element_.corners().size()); }
  [[nodiscard]] Vector3 corner(int i) const {
    return to_vector(model_.nodes[element_.nodes[i % corners()]].position);
  }
  [[nodiscard]] Vector3 projected(const Vector3& a) const { return a - dot(a, normal_) * normal_; }

  [[nodiscard]] Vector3 default_direction() const {
    const Vector3 x = projected(axis<double>(0));
    return normalised(length(x) >= least_projection ? x : projected(axis<double>(2)));
  }

  [[nodiscard]] Vector3 direction_of(Index index) const {
    const Orientation& orientation = model_.orientations[index];
    const Mat3<double> local = local_axes(index);
    const double angle = orientation.angle_degrees * one_degree;
    const Vector3 direction = projected(std::cos(angle) * local[(orientation.normal_axis + 1) % 3] +
                                        std::sin(angle) * local[(orientation.normal_axis + 2) % 3]);
    if (length(direction) >= least_projection) return normalised(direction);
    throw ModelError(ModelError::Part::orientation, index,
                     fmt::format("direction 1 of orientation {} lies along the normal of element {}\n"
                                 "Name the orientation's axis that is nearest the normal, or turn its axes.",
                                 orientation.name, element_.label));
  }

  [[nodiscard]] Mat3<double> local_axes(Index index) const {
    const Orientation& orientation = model_.orientations[index];
    const Vector3 a = to_vector(orientation.a);
    const Vector3 b = to_vector(orientation.b);
    if (orientation.system == Orientation::System::rectangular) {
      const Vector3 origin = to_vector(orientation.origin);
      const Vector3 first = normalised(a - origin);
      const Vector3 third = normalised(cross(first, b - origin));
      return {first, cross(third, first), third};
    }
    const Vector3 pole = normalised(b - a);
    const Vector3 around = cross(pole, centre_ - a);
    if (length(around) <= 1e-6 * size_) {
      throw ModelError(ModelError::Part::orientation, index,
                       fmt::format("the centre of element {} lies on the axis of orientation {}\n"
                                   "Give that element a rectangular orientation, or put a node on the axis.",
                                   element_.label, orientation.name));
    }
    const Vector3 hoop = normalised(around);
    const bool is_cylindrical = orientation.system == Orientation::System::cylindrical;
    const Vector3 radial = is_cylindrical ? cross(hoop, pole) : normalised(centre_ - a);
    return {radial, hoop, cross(radial, hoop)};
  }

  const Model& model_;
  const Element& element_;
  Vector3 centre_{}, normal_{};
  double size_ = 0;
};

/// With the thicknesses that they have in this element, and angles from its direction 1.
std::vector<Ply> plies_in(const Facet& facet, const ShellSection& section, const Mat3<double>& axes) {
  std::vector<Ply> plies = section.plies;
  if (plies.empty()) plies = {{section.material, section.has_nodal_thickness ? 1 : section.thickness}};
  double total = 0;
  for (const Ply& ply : plies) total += ply.thickness;
  for (Ply& ply : plies) {
    if (section.has_nodal_thickness) ply.thickness *= facet.nodal_thickness() / total;
    if (!ply.orientation) continue;
    const Vector3 fibres = facet.axes(ply.orientation)[0];
    ply.angle_degrees += std::atan2(dot(fibres, axes[1]), dot(fibres, axes[0])) / one_degree;
  }
  return plies;
}

}  // namespace

ElementSections::ElementSections(const Model& model) {
  std::vector<std::map<std::vector<double>, Index>> known(model.sections.size());
  std::vector<double> layup;
  for (const Element& element : model.elements) {
    const ShellSection& section = model.sections[element.section];
    const Facet facet(model, element);
    axes_.push_back(facet.axes(section.orientation));
    const std::vector<Ply> plies = plies_in(facet, section, axes_.back());
    layup.clear();
    for (const Ply& ply : plies) layup.insert(layup.end(), {ply.thickness, ply.angle_degrees});
    const auto [entry, is_new] = known[element.section].try_emplace(layup, laminates_.size());
    if (is_new) laminates_.emplace_back(section, plies, model.materials);
    laminate_of_.push_back(entry->second);
  }
}

}  // namespace nacre
