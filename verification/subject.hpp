#pragma once

#include <functional>
#include <memory>

#include "solve/hht.hpp"
#include "solve/system.hpp"

namespace nacre::verification {

/// Passes every call on to another system. A class derived from it changes some.
class SystemWrapper : public System {
 public:
  explicit SystemWrapper(System& inner) : inner_(inner) {}

  [[nodiscard]] const BlockPattern& pattern() const override { return inner_.pattern(); }
  [[nodiscard]] bool is_linear() const override { return inner_.is_linear(); }
  [[nodiscard]] bool is_conservative() const override { return inner_.is_conservative(); }
  [[nodiscard]] std::span<const MasslessRow> massless_rows() const override { return inner_.massless_rows(); }
  std::span<const DrivenRow> set_time(double time) override { return inner_.set_time(time); }
  void massless_rates(int order, std::span<double> rates) override { inner_.massless_rates(order, rates); }
  [[nodiscard]] Status evaluate(const Trial& trial, std::span<double> residual) override {
    return inner_.evaluate(trial, residual);
  }
  void tangent(const TangentWeights& weights, BlockMatrix& matrix) override {
    inner_.tangent(weights, matrix);
  }
  void refresh_round() override { inner_.refresh_round(); }
  void measure(double null_tolerance, Scales& scales) override { inner_.measure(null_tolerance, scales); }
  [[nodiscard]] Audit audit(const Scales& scales, std::span<PsiDerivatives> derivatives) override {
    return inner_.audit(scales, derivatives);
  }
  void commit() override { inner_.commit(); }
  bool change_charts(MotionState& committed) override { return inner_.change_charts(committed); }
  void slide(std::span<const double> shift, std::span<double> position, std::span<double> velocity) override {
    inner_.slide(shift, position, velocity);
  }
  [[nodiscard]] std::span<const NodeTurn> turns() override { return inner_.turns(); }
  void set_turn_origin() override { inner_.set_turn_origin(); }

 private:
  System& inner_;
};

/// What a case judges: by default the solver as it is. The tests give other coefficients or wrap the
/// system, to show that the case then fails. No reference sees either.
struct Subject {
  std::function<HhtScheme(double alpha)> scheme = HhtScheme::of;
  std::function<std::unique_ptr<System>(System&)> wrap = [](System& system) {
    return std::make_unique<SystemWrapper>(system);
  };
};

}  // namespace nacre::verification
