#include "linalg/lanczos.hpp"

#include <Spectra/SymEigsBase.h>

#include <algorithm>
#include <utility>

namespace nacre {
namespace {

/// What Spectra asks of an operator.
struct SpectraMap {
  using Scalar = double;

  [[nodiscard]] Eigen::Index rows() const { return static_cast<Eigen::Index>(size); }
  void perform_op(const double* x, double* image) const { (*map)({x, size}, {image, size}); }

  const LinearMap* map;
  std::size_t size;
};

}  // namespace

std::vector<Vector> lanczos(const LinearMap& map, const LinearMap& metric, std::span<const double> start,
                            const LanczosRequest& request) {
  constexpr int most_restarts = 30;
  constexpr double tolerance = 1e-10;
  // Spectra maps the start once, and takes the second basis vector to be orthogonal to the result. That fails
  // if one eigenvalue dwarfs the rest, as a free body's does. So its first call gets the start back.
  bool is_first_call = true;
  const LinearMap later_map = [&](std::span<const double> x, std::span<double> image) {
    if (std::exchange(is_first_call, false)) {
      std::ranges::copy(x, image.begin());
    } else {
      map(x, image);
    }
  };
  SpectraMap spectra_map{&later_map, start.size()};
  // It asks for most products with the metric twice in a row.
  Vector last_x;
  Vector last_image(start.size());
  const LinearMap remembered_metric = [&](std::span<const double> x, std::span<double> image) {
    if (!std::ranges::equal(x, last_x)) {
      last_x.assign(x.begin(), x.end());
      metric(x, last_image);
    }
    std::ranges::copy(last_image, image.begin());
  };
  const SpectraMap spectra_metric{&remembered_metric, start.size()};
  const Eigen::Index basis_size = std::min<Eigen::Index>(request.basis_size, spectra_map.rows());
  Spectra::SymEigsBase<SpectraMap, SpectraMap> solver(
      spectra_map, spectra_metric, std::min<Eigen::Index>(request.count, basis_size - 1), basis_size);
  const auto rule = request.by_magnitude ? Spectra::SortRule::LargestMagn : Spectra::SortRule::LargestAlge;
  try {
    solver.init(start.data());
    solver.compute(rule, most_restarts, tolerance, rule);
  } catch (const std::runtime_error&) {
    return {};  // the recurrence broke down, and left values that are not finite
  }
  const Eigen::MatrixXd columns = solver.eigenvectors();
  std::vector<Vector> vectors;
  for (const auto& column : columns.colwise()) vectors.emplace_back(column.begin(), column.end());
  return vectors;
}

}  // namespace nacre
