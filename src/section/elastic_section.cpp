#include "section/elastic_section.hpp"

namespace nacre {

ElasticSection<double> isotropic_section(double youngs_modulus, double poissons_ratio, double density,
                                         double thickness) {
  const double nu = poissons_ratio;
  const auto plane_stress = [nu](double k) {
    return Mat3<double>{{{k, nu * k, 0}, {nu * k, k, 0}, {0, 0, k * (1 - nu) / 2}}};
  };
  const double stretching = youngs_modulus * thickness / (1 - nu * nu);
  const double bending = stretching * thickness * thickness / 12;
  return {.membrane = plane_stress(stretching),
          .bending = plane_stress(bending),
          .shear = 5.0 / 6.0 * youngs_modulus * thickness / (2 * (1 + nu)),
          .drill = bending,
          .thickness = thickness,
          .density = density};
}

}  // namespace nacre
