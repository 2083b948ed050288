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

bool is_coupled(const ElasticSection<double>& section) {
  const auto is_zero = [](const Vec3<double>& a) { return a.x == 0 && a.y == 0 && a.z == 0; };
  return section.rise != 0 || !std::ranges::all_of(section.coupling, is_zero);
}

}  // namespace nacre
