#include "linalg/massless_space.hpp"

namespace nacre {
namespace {

/// The 3 x 3 block on the diagonal that starts at a degree of freedom of a node.
Mat3<double> channel_block(const BlockMatrix& matrix, Index node, int first) {
  const Index number = matrix.pattern().find(node, node);
  if (number < 0) return {};
  const double* corner = matrix.block(number) + std::ptrdiff_t{node_dofs + 1} * first;
  return {read3(corner), read3(corner + node_dofs), read3(corner + std::ptrdiff_t{2} * node_dofs)};
}

double quadratic_form(const Mat3<double>& a, const Vector3& v) {
  return dot(v, v.x * a[0] + v.y * a[1] + v.z * a[2]);
}

/// Gram-Schmidt on the longest column first. Once the columns are used up, it goes on with the global axes.
Mat3<double> orthonormal_axes(const Mat3<double>& columns, double negligible) {
  Mat3<double> axes{};
  const auto longest_rest = [&](Mat3<double> rest) {
    for (Vector3& column : rest) {
      for (int k = 0; k < 6; ++k) column = column - dot(column, axes[k % 3]) * axes[k % 3];
    }
    return std::ranges::max(rest, {}, [](const Vector3& a) { return length(a); });
  };
  for (Vector3& next : axes) {
    const Vector3 rest = longest_rest(columns);
    next = normalised(
        length(rest) > negligible ? rest : longest_rest({axis<double>(0), axis<double>(1), axis<double>(2)}));
  }
  return axes;
}

}  // namespace

// A mass is round-off if it is lost beside the others of its block, or if its frequency is out of all
// proportion to the model's.
MasslessSpace::MasslessSpace(const ShiftedPencil& pencil) {
  const double highest_eigenvalue = 1e18 * pencil.nodal_eigenvalue();
  for (Index node = 0; node < pencil.layout().nodes(); ++node) {
    for (const int first : {0, 3}) {
      const Mat3<double> mass = channel_block(pencil.mass(), node, first);
      const Mat3<double> stiffness = channel_block(pencil.stiffness(), node, first);
      const double trace = mass[0].x + mass[1].y + mass[2].z;
      const double negligible = 1e-14 * trace;
      for (const Vector3& direction : orthonormal_axes(mass, negligible)) {
        const double inertia = quadratic_form(mass, direction);
        if (inertia > negligible && inertia * highest_eigenvalue > quadratic_form(stiffness, direction)) {
          ++rank_;
        } else {
          directions_.push_back(
              {std::size_t{node_dofs} * node + first, direction, trace > 0 ? trace : pencil.mass().norm()});
        }
      }
    }
  }
}

void MasslessSpace::remove(std::span<double> x) const {
  for (const Direction& z : directions_) {
    const Vector3 values = read3(&x[z.row]);
    write3(values - dot(values, z.axis) * z.axis, &x[z.row]);
  }
}

void MasslessSpace::add_stand_in_mass(std::span<const double> x, std::span<double> product) const {
  for (const Direction& z : directions_) {
    write3(read3(&product[z.row]) + (z.weight * dot(read3(&x[z.row]), z.axis)) * z.axis, &product[z.row]);
  }
}

}  // namespace nacre
