#pragma once

#include <span>

#include "core/vector3.hpp"
#include "element/node_kernels.hpp"
#include "linalg/layout.hpp"

namespace nacre {

inline constexpr FreeMask all_translations = 0b000111;
inline constexpr FreeMask all_rotations = 0b111000;

[[nodiscard]] inline NodeValues<double> operator+(const NodeValues<double>& a, const NodeValues<double>& b) {
  return {a.u + b.u, a.phi + b.phi};
}

inline void operator+=(NodeValues<double>& a, const NodeValues<double>& b) {
  a = a + b;
}

[[nodiscard]] inline NodeValues<double> magnitude(const NodeValues<double>& a) {
  return {magnitude(a.u), magnitude(a.phi)};
}

/// A node's part of a vector.
[[nodiscard]] inline NodeValues<double> values_at(std::span<const double> vector, Index node) {
  const double* rows = vector.data() + std::ptrdiff_t{node_dofs} * node;
  return {read3(rows), read3(rows + 3)};
}

inline void set_values(const NodeValues<double>& values, std::span<double> vector, Index node) {
  double* rows = vector.data() + std::ptrdiff_t{node_dofs} * node;
  write3(values.u, rows);
  write3(values.phi, rows + 3);
}

/// Zeroes the rows whose bit is not set.
[[nodiscard]] inline NodeValues<double> masked(const NodeValues<double>& values, int mask) {
  if (mask == all_free) return values;
  const auto keep = [](const Vector3& a, int bits) {
    return Vector3{(bits & 1) != 0 ? a.x : 0, (bits & 2) != 0 ? a.y : 0, (bits & 4) != 0 ? a.z : 0};
  };
  return {keep(values.u, mask), keep(values.phi, mask >> 3)};
}

}  // namespace nacre
