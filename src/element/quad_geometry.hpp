#pragma once

#include <array>

#include "core/simd.hpp"
#include "element/shell_kernels.hpp"

// The quadrilateral's interpolation, its generalised strains and its constants.

#define NACRE_UNROLL _Pragma("GCC unroll 32")

namespace nacre::NACRE_ISA::quad {

using Vec = Vec3<Pack>;
using Mat = Mat3<Pack>;

inline constexpr int corners = 4;
template <class T>
using PerCorner = std::array<T, corners>;

inline constexpr PerCorner<double> corner_r{-1, 1, 1, -1};
inline constexpr PerCorner<double> corner_s{-1, -1, 1, 1};

inline constexpr double gauss2 = 0.57735026918962576451;  // 1/sqrt(3)
inline constexpr std::array<double, 3> gauss3{-0.77459666924148337704, 0, 0.77459666924148337704};
inline constexpr std::array<double, 3> gauss3_weight{5.0 / 9, 8.0 / 9, 5.0 / 9};

/// The mid-surface is x_0 + r x_r + s x_s + r s x_d, the director field d_0 + r d_r + s d_s + r s d_d.
enum Mode { x_r, x_s, x_d, d_0, d_r, d_s, d_d, mode_count };
using Modes = std::array<Vec, mode_count>;

/// What corner i gives to a mode.
NACRE_INLINE constexpr double share(int mode, int i) {
  if (mode == d_0) return 0.25;
  if (mode == x_r || mode == d_r) return 0.25 * corner_r[i];
  if (mode == x_s || mode == d_s) return 0.25 * corner_s[i];
  return 0.25 * corner_r[i] * corner_s[i];
}

/// Neighbours are subtracted first, so that a common part leaves no round-off.
NACRE_INLINE Modes modes_of(const PerCorner<Vec>& x, const PerCorner<Vec>& d) {
  const auto along_r = [](const PerCorner<Vec>& v) { return 0.25 * ((v[1] - v[0]) + (v[2] - v[3])); };
  const auto along_s = [](const PerCorner<Vec>& v) { return 0.25 * ((v[3] - v[0]) + (v[2] - v[1])); };
  const auto twist = [](const PerCorner<Vec>& v) { return 0.25 * ((v[2] - v[3]) - (v[1] - v[0])); };
  return {along_r(x), along_s(x), twist(x), 0.25 * ((d[0] + d[1]) + (d[2] + d[3])),
          along_r(d), along_s(d), twist(d)};
}

/// Strains 0-5 are membrane, 6-11 bending and 12-15 transverse shear.
inline constexpr int first_bending = 6;
inline constexpr int first_shear = 12;
inline constexpr int strain_count = 16;
using Strains = std::array<Pack, strain_count>;

/// A strain is the sum of its terms a·b, halved where a is b, less their reference values.
/// `a` is always a mode of the mid-surface.
struct StrainTerm {
  int strain;
  Mode a, b;
};

inline constexpr std::array<StrainTerm, 23> strain_terms{{
    {0, x_r, x_r},  {1, x_s, x_s},  {2, x_r, x_s},  {3, x_r, x_d},  {4, x_s, x_d},  {5, x_d, x_d},
    {6, x_r, d_r},  {7, x_s, d_s},  {8, x_r, d_s},  {8, x_s, d_r},  {9, x_r, d_d},  {9, x_d, d_r},
    {10, x_s, d_d}, {10, x_d, d_s}, {11, x_d, d_d}, {12, x_r, d_0}, {12, x_d, d_s}, {13, x_r, d_s},
    {13, x_d, d_0}, {14, x_s, d_0}, {14, x_d, d_r}, {15, x_s, d_r}, {15, x_d, d_0},
}};

template <int n>
struct Symmetric {
  std::array<Pack, n*(n + 1) / 2> lower;

  NACRE_INLINE static constexpr int at(int i, int j) {
    return i >= j ? i * (i + 1) / 2 + j : j * (j + 1) / 2 + i;
  }
  NACRE_INLINE Pack& operator()(int i, int j) { return lower[at(i, j)]; }
  NACRE_INLINE const Pack& operator()(int i, int j) const { return lower[at(i, j)]; }

  /// For `Value` a pack or a vector.
  template <class Value>
  NACRE_INLINE void multiply(const Value* x, Value* product) const {
    NACRE_UNROLL
    for (int i = 0; i < n; ++i) {
      Value sum = (*this)(i, 0) * x[0];
      NACRE_UNROLL
      for (int j = 1; j < n; ++j) sum += (*this)(i, j) * x[j];
      product[i] = sum;
    }
  }
};

struct Constants {
  std::array<Vec, 3> surface;  ///< the reference x_r, x_s and x_d
  PerCorner<Vec> directors;
  Pack c_r, c_s;  ///< x_d = c_r x_r + c_s x_s + a normal part, in the reference state
  Pack half_thickness;
  Pack drill;  ///< kd / (2 |x_r × x_s|)²
  /// U_phys = eᵀHe/2, and these are the diagonal blocks of H.
  Symmetric<6> membrane, bending;
  Symmetric<4> shear;
  std::array<Symmetric<corners>, 3> mass;  ///< C_k = ∫ rho N_i N_j z^k dV

  [[nodiscard]] NACRE_INLINE Modes reference_modes() const {
    Modes modes = modes_of(directors, directors);
    modes[x_r] = surface[x_r];
    modes[x_s] = surface[x_s];
    modes[x_d] = surface[x_d];
    return modes;
  }

  /// The part of x_d that no linear field has.
  [[nodiscard]] NACRE_INLINE Vec hourglass(const Modes& m) const {
    return m[x_d] - c_r * m[x_r] - c_s * m[x_s];
  }

  /// What corner j gives to `hourglass`.
  [[nodiscard]] NACRE_INLINE Pack hourglass_share(int j) const {
    return share(x_d, j) - c_r * share(x_r, j) - c_s * share(x_s, j);
  }
};

/// The determinant of the volume map at (r, s, z).
NACRE_INLINE Pack volume_jacobian(const Modes& m, double r, double s, const Pack& z) {
  const Vec twist = m[x_d] + z * m[d_d];
  const Vec g_r = (m[x_r] + z * m[d_r]) + s * twist;
  const Vec g_s = (m[x_s] + z * m[d_s]) + r * twist;
  return dot(cross(g_r, g_s), (m[d_0] + s * m[d_s]) + r * (m[d_r] + s * m[d_d]));
}

/// The part of a batch that fills one pack.
class Part {
 public:
  static constexpr int count = batch_size / lanes;

  Part(const ShellBatch& batch, int number) : batch_(batch), number_(number) {}

  [[nodiscard]] std::ptrdiff_t element(int lane) const { return number_ * lanes + lane; }

  /// This part's share of an array that the batch keeps for the kernels.
  template <class T>
  [[nodiscard]] T& stored(double* ShellBatch::*array) const {
    return reinterpret_cast<T*>(batch_.*array)[number_];
  }
  [[nodiscard]] Constants& constants() const { return stored<Constants>(&ShellBatch::constants); }

  template <template <class> class Record>
  [[nodiscard]] NACRE_INLINE Record<Pack> read(const Record<double>* records, int corner) const {
    return gather<Record<Pack>>([&](int lane) { return records + node(lane, corner); });
  }

  [[nodiscard]] NACRE_INLINE NodeValues<Pack> read(const double* vector, int corner) const {
    return gather<NodeValues<Pack>>([&](int lane) { return vector + 6 * node(lane, corner); });
  }

  template <template <class> class Record>
  NACRE_INLINE void write(const Record<Pack>& record, Record<double>* records, int corner) const {
    scatter(record, [&](int lane) { return records + element(lane) * corners + corner; });
  }

 private:
  [[nodiscard]] std::ptrdiff_t node(int lane, int corner) const {
    return batch_.nodes[element(lane) * corners + corner];
  }

  ShellBatch batch_;
  int number_;
};

}  // namespace nacre::NACRE_ISA::quad
