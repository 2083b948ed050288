#pragma once

#include <numbers>

#include "verification/cases.hpp"
#include "verification/grid.hpp"
#include "verification/recording.hpp"

// What the published benchmarks share. They use the public `Model` and `Simulation`, under the default
// policy.

namespace nacre::verification {

inline constexpr double degree = std::numbers::pi / 180;

/// Makes the model's step a static one of one increment, in small displacements.
[[nodiscard]] Model linear_static(Model model);
/// Makes it a static one in large displacements. Its point loads rise in automatic increments, with a frame
/// at each of so many equal parts.
[[nodiscard]] Model nonlinear_static(Model model, int parts);
/// Adds a load on every element.
void load_surface(Model& model, DistributedLoad load);

/// Of every frame. Throws `Error` if the run stops early, as does `FinalFields`.
[[nodiscard]] Recording record_displacements(Model model);
/// Of the last frame.
[[nodiscard]] std::vector<Point> final_displacements(const Model& model);

/// Runs a model and keeps its last frame.
class FinalFields : Observer {
 public:
  explicit FinalFields(const Model& model);

  [[nodiscard]] FieldView at(Location location, Field field) const;

 private:
  void on_frame(const Frame& frame) override;

  struct Copy {
    std::vector<double> values;
    std::size_t components = 0;
  };
  std::array<std::array<Copy, nodal_field_count + section_field_count>, 2> fields_;
};

/// Checks that a value is within a share of the published one, and notes both.
void compare(Evidence& evidence, std::string_view name, double found, double published, double share);

/// Maps the unit square to itself.
using Distortion = std::function<std::array<double, 2>(double, double)>;

/// A quarter of a hemisphere of radius 10, with a hole of 18 degrees and planes of symmetry. Its first row is
/// the equator, pulled out along x at its start and pushed in along y at its end.
[[nodiscard]] Grid pinched_hemisphere(int n, double thickness, double force, Meshing meshing,
                                      const Distortion& distortion);

inline std::array<double, 2> undistorted(double a, double b) {
  return {a, b};
}

}  // namespace nacre::verification
