#pragma once

#include "solve/hht.hpp"
#include "solve/quick_corrections.hpp"
#include "solve/workspace.hpp"

namespace nacre {

inline constexpr int max_corrections = 100;

struct NewtonOptions {
  Policy policy = Policy::standard;
  /// Of N2-Q, N2-V, N2-a and N2-A. It can only tighten them.
  double correction_limit = 1e-10;
};

/// Corrects a trial until every gate of N2 holds.
class Newton {
 public:
  Newton(Workspace& work, HhtTrial& trial, NewtonOptions options);

  /// On success the workspace holds the residual and scales of the trial, and `gates` its values.
  [[nodiscard]] Status converge(int most_corrections, GateValues& gates);
  /// Likewise, by exact corrections from the start that the trial has been given.
  [[nodiscard]] Status converge_from_start(int most_corrections, GateValues& gates);
  /// The converged trial is about to be committed.
  void accept();
  /// Earlier increments no longer tell of the next.
  void forget_motion();

  /// Of the last `converge`, over all its attempts.
  [[nodiscard]] std::span<const CorrectionRecord> history() const {
    return std::span(history_).first(count_);
  }

  /// N7's two read-only solves at a trial that exact corrections have converged. Writes
  /// eta_x + eta_x,round of each node.
  [[nodiscard]] Status estimate_leftover(std::span<PerChannel> leftover);

 private:
  enum class Method { exact, quick };

  [[nodiscard]] Status iterate(Method method, int last_correction, GateValues& gates);
  [[nodiscard]] bool start_may_pass() const;
  [[nodiscard]] Status judge_correction(const PerChannel& norms, GateValues& gates) const;
  [[nodiscard]] Status judge_residual(GateValues& gates);
  void correct_drill();
  void settle_at_rest();
  [[nodiscard]] Status correct_exactly(GateValues& gates);

  Workspace& work_;
  HhtTrial& trial_;
  NewtonOptions options_;
  std::optional<QuickCorrections> quick_;  ///< in dynamics, under the default policy
  Vector rhs_, correction_;
  std::array<CorrectionRecord, max_corrections> history_{};
  int count_ = 0;
  int most_ = max_corrections;
  bool has_accepted_ = false;
  bool has_settled_ = false;  ///< at rest, in this attempt
};

}  // namespace nacre
