#pragma once

#include "linalg/factor_age.hpp"
#include "solve/anderson.hpp"
#include "solve/forecast.hpp"
#include "solve/hht.hpp"
#include "solve/workspace.hpp"

namespace nacre {

struct CorrectionRecord {
  PerChannel residual{};  ///< the norms before the correction
  PerChannel correction{};
  bool exact = false;
};

/// The default policy's first attempt at an increment. It starts from a forecast, and a correction takes
/// one back-solve with the kept factor, turned with the nodes and accelerated. Only counted work decides
/// when that factor is renewed.
class QuickCorrections {
 public:
  /// Corrections of one attempt; the rest are left to the exact tangent.
  static constexpr int most = 30;

  explicit QuickCorrections(Workspace& work);

  /// Sets the trial's start. False if attempts have failed of late, and this one is better skipped.
  [[nodiscard]] bool begin(HhtTrial& trial);
  /// False if the corrections do not contract, even with a new factor.
  [[nodiscard]] bool correct(const HhtTrial& trial, std::span<const CorrectionRecord> earlier,
                             std::span<const double> rhs, std::span<double> correction);
  /// Whether the last correction was negligible beside the increment, or round-off.
  [[nodiscard]] bool has_settled(const HhtTrial& trial, std::span<const CorrectionRecord> corrections) const;
  void give_up();
  void accept(const HhtTrial& trial, int corrections);
  void forget_motion() { forecast_.restart(); }

 private:
  [[nodiscard]] bool renew_factor(const HhtTrial& trial);
  [[nodiscard]] bool needs_new_factor(std::span<const CorrectionRecord> earlier) const;

  Workspace& work_;
  Forecast forecast_;
  Anderson anderson_;
  Vector guess_;
  TangentWeights weights_{};  ///< of the last increment

  bool attempting_ = false;
  int renewals_ = 0;  ///< of the factor, in this attempt
  int since_renewal_ = 0;

  bool factor_is_useless_ = true;
  FactorAge age_{2};
  int pause_ = 0;       ///< increments yet to skip
  int next_pause_ = 0;  ///< doubles with each failure in a row
};

}  // namespace nacre
