#pragma once

#include <array>
#include <string_view>

// Runge-Kutta methods as data. To add one, define its table and list it in `butcher_tables`;
// tests/ode then checks its order conditions.

namespace nacre {

/// k_i = f(t + c_i h, y + h Σ_j a_ij k_j) and y⁺ = y + h Σ_i b_i k_i. Entries left out are zero.
struct ButcherTable {
  static constexpr int max_stages = 6;
  using Row = std::array<double, max_stages>;

  std::string_view name;
  int stages;
  int order;
  Row c;
  std::array<Row, max_stages> a;
  Row b;

  [[nodiscard]] constexpr bool is_explicit() const {
    for (int i = 0; i < stages; ++i) {
      for (int j = i; j < stages; ++j) {
        if (a[i][j] != 0) return false;
      }
    }
    return true;
  }
};

inline constexpr ButcherTable forward_euler{
    .name = "forward Euler", .stages = 1, .order = 1, .c = {0}, .a = {}, .b = {1}};

inline constexpr ButcherTable heun2{
    .name = "Heun", .stages = 2, .order = 2, .c = {0, 1}, .a = {{{}, {1}}}, .b = {0.5, 0.5}};

inline constexpr ButcherTable classical4{.name = "classical Runge-Kutta",
                                         .stages = 4,
                                         .order = 4,
                                         .c = {0, 0.5, 0.5, 1},
                                         .a = {{{}, {0.5}, {0, 0.5}, {0, 0, 1}}},
                                         .b = {1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6}};

/// The fifth-order half of Dormand and Prince's pair.
inline constexpr ButcherTable dormand_prince5{
    .name = "Dormand-Prince",
    .stages = 6,
    .order = 5,
    .c = {0, 1.0 / 5, 3.0 / 10, 4.0 / 5, 8.0 / 9, 1},
    .a = {{{},
           {1.0 / 5},
           {3.0 / 40, 9.0 / 40},
           {44.0 / 45, -56.0 / 15, 32.0 / 9},
           {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
           {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656}}},
    .b = {35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84}};

inline constexpr std::array butcher_tables{forward_euler, heun2, classical4, dormand_prince5};

}  // namespace nacre
