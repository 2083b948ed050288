#pragma once

#include <span>

#include "solve/measures.hpp"

// HHT-alpha in endpoint form, with alpha at or below 0 as in Hilber, Hughes and Taylor (1977):
//
//   q = q_n + h v_n + h² (1/2 - beta) A_n + beta h² A
//   v = v_n + h (1 - gamma) A_n + gamma h A
//   a = (A + alpha a_n) / (1 + alpha)
//
// Backward Euler has alpha = 0, beta = gamma = 1 and no A_n. In statics v, a and A are zero.

namespace nacre {

struct HhtScheme {
  enum class Kind { hht, backward_euler, statics };

  double alpha, beta, gamma;
  Kind kind = Kind::hht;

  /// The second-order member of the family.
  [[nodiscard]] static constexpr HhtScheme of(double alpha) {
    return {alpha, (1 - alpha) * (1 - alpha) / 4, 0.5 - alpha};
  }

  [[nodiscard]] static constexpr HhtScheme backward_euler() { return {0, 1, 1, Kind::backward_euler}; }
  [[nodiscard]] static constexpr HhtScheme statics() { return {0, 1, 1, Kind::statics}; }

  /// Of h² A_n in q.
  [[nodiscard]] constexpr double opening_weight() const { return kind == Kind::hht ? 0.5 - beta : 0; }

  /// The change of q, v and a with a unit correction.
  [[nodiscard]] constexpr TangentWeights weights(double h) const {
    if (kind == Kind::statics) return {1, 0, 0};
    return {1, gamma / (beta * h), 1 / ((1 + alpha) * beta * h * h)};
  }
};

/// Where the Newton loop starts.
enum class Guess { constant_acceleration, constant_velocity, unmoved };

/// The candidate for the end of one increment. It keeps both q - q_n and A, because either would lose
/// the other's digits: A when h is small, q when it is large.
class HhtTrial {
 public:
  HhtTrial(const Layout& layout, HhtScheme scheme);

  /// Opens an increment of size `h` from `committed`, which the last one, of size `previous_h`, reached.
  void open(const MotionState& committed, double h, double previous_h,
            std::span<const DrivenRow> driven = {});
  void start(Guess guess);
  void start(std::span<const double> increment);
  void correct(std::span<const double> correction);

  [[nodiscard]] const HhtScheme& scheme() const { return scheme_; }
  [[nodiscard]] double size() const { return h_; }
  [[nodiscard]] TangentWeights weights() const { return scheme_.weights(h_); }
  [[nodiscard]] Trial trial() const {
    return {state_.position, state_.velocity, state_.acceleration, committed_->position};
  }
  [[nodiscard]] std::span<const double> increment() const { return increment_; }
  /// q_p - q_n
  [[nodiscard]] std::span<const double> predictor() const { return predictor_; }

  /// Records N2-Q, N2-V, N2-a and N2-A of a correction with these norms.
  void record_correction(const PerChannel& norms, GateValues& gates) const;
  /// N3: the worst defect of the update formulas. Infinite if a fixed row has moved, or a driven one is off
  /// its course.
  [[nodiscard]] double update_defect() const;

  /// Exchanges the trial's state with the committed one.
  void commit_to(MotionState& committed) { std::swap(committed, state_); }

 private:
  /// A_n, with its lag behind a_n scaled to this increment's size.
  [[nodiscard]] double opening_acceleration(std::size_t row) const;
  template <class Update>
  void update_rows(const Update& update);
  template <class Update>
  void update_motion(const Update& update);

  const Layout* layout_;
  HhtScheme scheme_;
  const MotionState* committed_ = nullptr;
  std::span<const DrivenRow> driven_;
  std::vector<FreeMask> driven_rows_;
  double h_ = 0;
  double lag_change_ = 0;  ///< h / previous h - 1
  Vector predictor_, predicted_velocity_, increment_;
  MotionState state_;
};

}  // namespace nacre
