#pragma once

#include <span>
#include <vector>

#include "nacre/model/section.hpp"
#include "section/elastic_section.hpp"
#include "section/section_strains.hpp"

namespace nacre {

enum class Face { bottom, top };

/// The section of one element, in the model's units and the section's axes. A homogeneous one has one ply.
class Laminate {
 public:
  /// The plies have their thicknesses and angles in this element, and replace those of `section`.
  Laminate(const ShellSection& section, std::span<const Ply> plies, std::span<const Material> materials);

  [[nodiscard]] const ElasticSection<double>& elastic() const { return elastic_; }
  [[nodiscard]] int plies() const { return static_cast<int>(layers_.size()); }

  /// The elastic forces, with moments about the mid-surface.
  [[nodiscard]] SectionForces forces(const SectionStrains<double>& strains) const {
    return forces_of(elastic_, strains);
  }

  /// The stresses 11, 22 and 12 in the ply's own axes.
  [[nodiscard]] Vec3<double> stress(const SectionStrains<double>& strains, int ply, Face face) const {
    const Layer& layer = layers_[ply];
    return times(layer.stress, strains.membrane + layer.heights[static_cast<int>(face)] * strains.curvature);
  }

  /// The stresses 13 and 23 in the section's axes, at a share of the ply's thickness from 0 (its bottom)
  /// to 1.
  [[nodiscard]] std::array<double, 2> shear_stress(const SectionForces& forces, int ply, double share) const;

 private:
  using Flow = std::array<double, 4>;  ///< the two shear stresses per shear force, by columns

  /// A ply in its place.
  struct Layer {
    std::array<double, 2> heights;   ///< of its faces, above the mid-surface
    Mat3<double> stress;             ///< in its axes, per strain in the section's
    std::array<Flow, 3> shear_flow;  ///< the coefficients of 1, z and z²
  };

  void balance_shear(std::span<const Ply> plies, const Mat3<double>& shift, const Mat3<double>& flexibility);
  [[nodiscard]] std::array<double, 3> shear_stiffness(std::span<const Ply> plies,
                                                      std::span<const Material> materials) const;

  ElasticSection<double> elastic_{};
  std::vector<Layer> layers_;
};

}  // namespace nacre
