#include "assembly/drives.hpp"

#include <map>
#include <numbers>

#include "assembly/node_values.hpp"

namespace nacre {
namespace {

using std::numbers::pi;

/// The series hold up to pi, and from there on the closed forms lose nothing.
Jacobian<double> jacobian_of_any(const Vector3& phi) {
  const double t = length(phi);
  if (t <= pi) return jacobian_of(phi);
  const double s = t * t;
  const double b = (1 - std::cos(t)) / s;
  const double c = (t - std::sin(t)) / (s * t);
  return {phi, b, c, (std::sin(t) / t - 2 * b) / (2 * s), (b - 3 * c) / (2 * s)};
}

Quaternion<double> quaternion_of_any(const Vector3& phi) {
  const double t = length(phi);
  return t <= pi ? quaternion_of(phi) : Quaternion<double>{std::cos(t / 2), (std::sin(t / 2) / t) * phi};
}

Vector3 logarithm(const Quaternion<double>& rotation) {
  const double sine = length(rotation.vector);
  return sine == 0 ? Vector3{} : (2 * std::atan(sine / rotation.scalar) / sine) * rotation.vector;
}

bool moves(const Support& support, double value, double opening_total, double opening_velocity) {
  if (support.kind == Support::Kind::current) return false;
  const double rest = support.kind == Support::Kind::displacement ? opening_total : 0;
  if (support.kind == Support::Kind::acceleration && opening_velocity != 0) return true;
  if (support.variation.amplitude) return value != 0 || rest != 0;
  return value != rest || support.variation.ramp_from.has_value();
}

}  // namespace

Drives::Drives(const ShellMesh& mesh, const Model& model, const Step& step, const Carryover& before)
    : duration_(duration_of(step)), is_nonlinear_(step.nonlinear_geometry), masks_(mesh.layout().nodes()) {
  std::map<std::pair<Index, bool>, Index> curve_of;
  const auto curve_for = [&](Index amplitude, bool rounded) {
    const auto [entry, is_new] = curve_of.try_emplace({amplitude, rounded}, std::ssize(curves_));
    if (is_new) curves_.emplace_back(model.amplitudes[amplitude], rounded, before.time);
    return entry->second;
  };

  std::map<std::size_t, Drive> by_row;
  for (const Support& support : step.supports) {
    const std::size_t row = mesh.row_of(support.node, support.dof);
    const double scale = support.dof < 3 ? mesh.length_scale() : 1;
    const double value = support.value / scale;
    if (!moves(support, value, before.totals[row], before.state.velocity[row])) continue;
    Drive drive{.row = row, .kind = support.kind, .to = value, .opening_total = before.totals[row]};
    drive.from = support.kind == Support::Kind::displacement ? drive.opening_total : value;
    if (support.variation.ramp_from) drive.from = *support.variation.ramp_from / scale;
    if (support.variation.amplitude) {
      drive.curve = curve_for(*support.variation.amplitude, step.procedure == Procedure::dynamic &&
                                                                support.kind != Support::Kind::acceleration);
    }
    by_row[row] = drive;
    const auto node = static_cast<Index>(row / node_dofs);
    if (!is_nonlinear_ || support.dof < 3 || (mesh.layout().free()[node] & all_rotations) != 0) continue;
    const std::size_t first = row - support.dof + 3;
    for (std::size_t other = first; other < first + 3; ++other) {
      by_row.try_emplace(
          other, Drive{.row = other, .kind = Support::Kind::current, .opening_total = before.totals[other]});
    }
  }

  for (const auto& [row, drive] : by_row) {
    FreeMask& mask = masks_[row / node_dofs];
    mask |= 1 << row % node_dofs;
    drives_.push_back(drive);
    if (is_nonlinear_ && (mask & all_rotations) == all_rotations)
      whole_rotations_.push_back(drives_.size() - 3);
  }
  rows_.resize(drives_.size());
}

void Drives::open(const MotionState& state) {
  for (Drive& drive : drives_) {
    drive.origin = state.position[drive.row];
    drive.opening_velocity = state.velocity[drive.row];
  }
}

Course Drives::total_at(const Drive& drive, double time) const {
  const double slope = (drive.to - drive.from) / duration_;
  const double share = time / duration_;
  const bool is_ramp = drive.curve < 0;
  Course given{(1 - share) * drive.from + share * drive.to, slope, 0};
  double once = time * (drive.from + slope * time / 2);
  double twice = time * time * (drive.from / 2 + slope * time / 6);
  if (!is_ramp) {
    const Course at = curves_[drive.curve].at(time);
    const Course integrals = curves_[drive.curve].integrated(time);
    given = {drive.to * at.value, drive.to * at.rate, drive.to * at.second_rate};
    once = drive.to * integrals.rate;
    twice = drive.to * integrals.value;
  }
  switch (drive.kind) {
    case Support::Kind::displacement:
      return given;
    case Support::Kind::velocity:
      return {drive.opening_total + once, given.value, given.rate};
    case Support::Kind::acceleration:
      return {drive.opening_total + drive.opening_velocity * time + twice, drive.opening_velocity + once,
              given.value};
    case Support::Kind::current:
      break;
  }
  return {drive.opening_total};
}

std::span<const DrivenRow> Drives::set_time(double time) {
  for (std::size_t i = 0; i < drives_.size(); ++i) {
    Drive& drive = drives_[i];
    const Course total = total_at(drive, time);
    drive.total = total.value;
    rows_[i] = {drive.row, drive.origin + (total.value - drive.opening_total), total.rate, total.second_rate};
  }
  for (const std::size_t first : whole_rotations_) compose_rotation(first);
  return rows_;
}

/// R = exp(change) R_start, and the chart begins at exp(-origin) R_start.
void Drives::compose_rotation(std::size_t first) {
  const auto of = [first](const auto& items, auto member) {
    return Vector3{items[first].*member, items[first + 1].*member, items[first + 2].*member};
  };
  const Vector3 origin = of(drives_, &Drive::origin);
  // Half a turn in one chart must fail N5, and not be taken the short way round.
  if (length(origin) == 0 || !(length(of(rows_, &DrivenRow::position)) < pi)) return;
  const Vector3 change = of(drives_, &Drive::total) - of(drives_, &Drive::opening_total);
  const Spin<double> spin =
      spin_of(jacobian_of_any(change), of(rows_, &DrivenRow::velocity), of(rows_, &DrivenRow::acceleration));
  const Jacobian<double> chart =
      jacobian_of(logarithm(quaternion_of_any(change).after(quaternion_of_any(origin))));
  const Vector3 rate = chart.solve(spin.omega);
  const Vector3 second_rate = chart.solve(spin.alpha - chart.rate_times(rate, rate));
  for (std::size_t k = 0; k < 3; ++k) {
    rows_[first + k] = {drives_[first + k].row, to_point(chart.phi)[k], to_point(rate)[k],
                        to_point(second_rate)[k]};
  }
}

void Drives::follow_charts(const MotionState& committed) {
  for (Drive& drive : drives_) {
    const auto node = static_cast<Index>(drive.row / node_dofs);
    if (drive.row % node_dofs >= 3 && length(values_at(committed.position, node).phi) == 0) {
      drive.origin = drive.opening_total - drive.total;
    }
  }
}

void Drives::add_corners(std::vector<double>& times) const {
  for (const StepCurve& curve : curves_) curve.add_corners(duration_, times);
}

void Drives::record_totals(Vector& totals) const {
  for (const Drive& drive : drives_) totals[drive.row] = drive.total;
}

}  // namespace nacre
