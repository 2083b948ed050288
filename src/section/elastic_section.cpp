#include "section/elastic_section.hpp"

#include <algorithm>

namespace nacre {

ElasticSection<double> scaled(ElasticSection<double> section, double ell) {
  const double square = ell * ell;
  for (int k = 0; k < 3; ++k) {
    section.membrane[k] = square * section.membrane[k];
    section.coupling[k] = ell * section.coupling[k];
    section.shear[k] *= square;
  }
  section.thickness /= ell;
  section.rise /= ell;
  for (double& moment : section.mass) moment *= square * square;
  return section;
}

/// Without the limit, the term would stiffen bending in the plane by (thickness / depth)², on any mesh.
double drill_stiffness(const ElasticSection<double>& section, double area) {
  const Mat3<double>& a = section.membrane;
  const double mean_shear = (a[0].x + a[1].y - 2 * a[0].y + 4 * a[2].z) / 8;  // G t, over all directions
  return std::min(section.drill, 0.1 * mean_shear * area);
}

bool is_coupled(const ElasticSection<double>& section) {
  const auto is_zero = [](const Vec3<double>& a) { return a.x == 0 && a.y == 0 && a.z == 0; };
  return section.rise != 0 || !std::ranges::all_of(section.coupling, is_zero);
}

}  // namespace nacre
