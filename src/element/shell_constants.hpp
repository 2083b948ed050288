#pragma once

#include "element/shape.hpp"

// What a batch keeps of its elements, and how the kernels reach it.

namespace nacre::NACRE_ISA::shell {

template <class Shape, class T>
using PerCorner = std::array<T, Shape::corners>;

template <class Shape>
NACRE_INLINE typename Shape::Modes modes_of(const typename Shape::SurfaceModes& surface,
                                            const typename Shape::Vectors& directors) {
  const typename Shape::SurfaceModes turning = Shape::surface_modes(directors);
  typename Shape::Modes modes;
  modes[Shape::d_0] = Shape::mean(directors);
  NACRE_UNROLL
  for (int k = 0; k < Shape::d_0; ++k) {
    modes[k] = surface[k];
    modes[Shape::corners + k] = turning[k];
  }
  return modes;
}

template <class Shape>
struct Constants {
  typename Shape::SurfaceModes surface;  ///< of the nodes, in the reference state
  typename Shape::Vectors directors;
  [[no_unique_address]] typename Shape::DrillGradient drill_gradient;
  Pack half_thickness;
  Pack drill;  ///< kd / (2 |x_r × x_s|)²
  /// U_phys = eᵀHe/2, and these are the diagonal blocks of H.
  Symmetric<Shape::first_bending> membrane, bending;
  Symmetric<Shape::strain_count - Shape::first_shear> shear;
  std::array<Symmetric<Shape::corners>, 3> mass;  ///< C_k = ∫ rho N_i N_j z^k dV
  Pack mass_damping, stiffness_damping;

  [[nodiscard]] NACRE_INLINE typename Shape::Modes reference_modes() const {
    return modes_of<Shape>(surface, directors);
  }
};

/// What only offset sections and unsymmetric laminates need.
template <class Shape>
struct Coupling {
  Pack rise;  ///< from the nodes to the mid-surface
  std::array<std::array<Pack, Shape::first_bending>, Shape::first_bending> h;  ///< at [membrane][bending]

  /// From the nodes' surface to the mid-surface.
  NACRE_INLINE void lift(typename Shape::Modes& modes) const {
    NACRE_UNROLL
    for (int k = 0; k < Shape::d_0; ++k) modes[k] += rise * modes[Shape::corners + k];
  }
};

/// What only the output of strains needs.
template <class Shape>
struct Recovery {
  static constexpr int first = Shape::condensed_strains[0];
  static constexpr int end = Shape::condensed_strains[1];

  typename Shape::StrainField field;
  std::array<typename Shape::Internals, end - first> internals;  ///< per unit of each strain from `first`

  [[nodiscard]] NACRE_INLINE ElementStrains<Pack> strains(const typename Shape::Strains& e,
                                                          bool is_coupled) const {
    typename Shape::Internals values;
    NACRE_UNROLL
    for (int n = 0; n < Shape::internal_count; ++n) values[n] = internals[0][n] * e[first];
    NACRE_UNROLL
    for (int k = first + 1; k < end; ++k) {
      if (k == Shape::first_bending && !is_coupled) break;
      NACRE_UNROLL
      for (int n = 0; n < Shape::internal_count; ++n) values[n] += internals[k - first][n] * e[k];
    }
    return field.recover(e, values);
  }
};

/// The part of a batch that fills one pack.
template <class Shape>
class Part {
 public:
  static constexpr int count = batch_size / lanes;

  Part(const ShellBatch& batch, int number) : batch_(batch), number_(number) {}

  [[nodiscard]] std::ptrdiff_t element(int lane) const { return number_ * lanes + lane; }
  [[nodiscard]] bool is_damped() const { return !Shape::is_plain && batch_.is_damped; }

  /// This part's share of an array that the batch keeps for the kernels.
  template <class T>
  [[nodiscard]] T& stored(double* ShellBatch::*array) const {
    return reinterpret_cast<T*>(batch_.*array)[number_];
  }
  [[nodiscard]] Constants<Shape>& constants() const {
    return stored<Constants<Shape>>(&ShellBatch::constants);
  }
  [[nodiscard]] Recovery<Shape>& recovery() const { return stored<Recovery<Shape>>(&ShellBatch::recoveries); }
  [[nodiscard]] Coupling<Shape>* coupling() const {
    return Shape::is_plain || batch_.couplings == nullptr ? nullptr
                                                          : &stored<Coupling<Shape>>(&ShellBatch::couplings);
  }

  template <template <class> class Record>
  [[nodiscard]] NACRE_INLINE Record<Pack> read(const Record<double>* records, int corner) const {
    return gather<Record<Pack>>([&](int lane) { return records + node(lane, corner); });
  }

  [[nodiscard]] NACRE_INLINE NodeValues<Pack> read(const double* vector, int corner) const {
    return gather<NodeValues<Pack>>([&](int lane) { return vector + 6 * node(lane, corner); });
  }

  template <template <class> class Record>
  NACRE_INLINE void write(const Record<Pack>& record, Record<double>* records, int corner) const {
    scatter(record, [&](int lane) { return records + element(lane) * Shape::corners + corner; });
  }

  /// Of the whole element.
  template <template <class> class Record>
  NACRE_INLINE void write(const Record<Pack>& record, Record<double>* records) const {
    scatter(record, [&](int lane) { return records + element(lane); });
  }

 private:
  [[nodiscard]] std::ptrdiff_t node(int lane, int corner) const {
    return batch_.nodes[element(lane) * Shape::corners + corner];
  }

  ShellBatch batch_;
  int number_;
};

}  // namespace nacre::NACRE_ISA::shell
