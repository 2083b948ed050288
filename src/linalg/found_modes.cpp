#include "linalg/found_modes.hpp"

#include "linalg/vectors.hpp"

namespace nacre {

Index FoundModes::count_below(double eigenvalue) const {
  return static_cast<Index>(std::ranges::lower_bound(modes_, eigenvalue, {}, &FoundMode::eigenvalue) -
                            modes_.begin());
}

double FoundModes::mass_norm(std::span<const double> x) const {
  Vector momentum(x.size());
  pencil_->mass().multiply(x, momentum);
  return std::sqrt(std::abs(inner_product(pencil_->layout(), x, momentum)));
}

/// (K - shift M)⁻¹ M x, without the modes found. Its eigenvalues are 1 / (eigenvalue - shift).
void FoundModes::invert(std::span<const double> x, std::span<double> image) const {
  const Layout& layout = pencil_->layout();
  const auto deflate = [&](Vector FoundMode::*measure, Vector FoundMode::*removed) {
    for (const FoundMode& mode : modes_) {
      combine(layout, 1, image, -inner_product(layout, mode.*measure, image), mode.*removed, image);
    }
  };
  pencil_->mass().multiply(x, image);
  deflate(&FoundMode::shape, &FoundMode::momentum);
  pencil_->solve(image, image);
  deflate(&FoundMode::momentum, &FoundMode::shape);
}

// Lanczos' recurrence would let the massless rows grow unseen by M. So it works without them, in a metric
// that does see them.
void FoundModes::search(const LanczosRequest& request, double tolerance) {
  const Layout& layout = pencil_->layout();
  const Vector start = pencil_->noise(++searches_);
  Vector once(start.size());
  Vector twice(start.size());
  invert(start, once);
  invert(once, twice);
  const double scale = mass_norm(once) / mass_norm(twice);
  if (!std::isnormal(scale)) return;

  const auto map = [&](std::span<const double> x, std::span<double> image) {
    invert(x, image);
    massless_.remove(image);
    combine(layout, scale, image, 0, image, image);
  };
  const auto metric = [&](std::span<const double> x, std::span<double> image) {
    pencil_->mass().multiply(x, image);
    massless_.add_stand_in_mass(x, image);
    combine(layout, 1 / pencil_->mass().norm(), image, 0, image, image);
  };
  for (const Vector& candidate : lanczos(map, metric, start, request)) try_to_add(candidate, tolerance);
}

// One more inverse iteration restores the massless rows, and must leave the others as they were. That check
// tells the soft modes of a thin shell apart, all of which have a small residual. The residual inherits the
// errors of the modes that are left out, so its limit is wider.
void FoundModes::try_to_add(const Vector& candidate, double tolerance) {
  if (std::ssize(modes_) == total()) return;
  const Layout& layout = pencil_->layout();
  Vector shape(candidate.size());
  Vector momentum(candidate.size());
  Vector defect(candidate.size());
  invert(candidate, shape);
  combine(layout, 1 / mass_norm(shape), shape, 0, shape, shape);
  pencil_->mass().multiply(shape, momentum);
  combine(layout, 1, candidate, -inner_product(layout, candidate, momentum), shape, defect);
  if (!(mass_norm(defect) <= tolerance * mass_norm(candidate))) return;

  pencil_->stiffness().multiply(shape, defect);
  double eigenvalue = inner_product(layout, shape, defect);
  combine(layout, 1, defect, -eigenvalue, momentum, defect);
  const double size = std::max(std::abs(eigenvalue), std::abs(pencil_->shift()));
  if (!(pencil_->backward_error(defect, shape, size) <= 10 * tolerance)) return;

  // The last term is for masses that nothing holds, where K is zero.
  const double round_off = pencil_->round_off(shape) + 1e-15 * std::abs(pencil_->shift());
  if (std::abs(eigenvalue) <= round_off) eigenvalue = 0;
  modes_.insert(std::ranges::upper_bound(modes_, eigenvalue, {}, &FoundMode::eigenvalue),
                {eigenvalue, round_off, std::move(shape), std::move(momentum)});
}

}  // namespace nacre
