#include "solve/modes.hpp"

#include <fmt/core.h>

#include <limits>

#include "linalg/found_modes.hpp"
#include "linalg/vectors.hpp"

// docs/modes.md gives the method.

namespace nacre {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();
constexpr double unit_round_off = std::numeric_limits<double>::epsilon();

/// Leaves the symmetric part in the matrix. Returns the rest, unless that is round-off.
std::optional<BlockMatrix> take_skew_part(BlockMatrix& matrix) {
  const BlockPattern& pattern = matrix.pattern();
  BlockMatrix skew(pattern);
  for (Index row = 0; row < pattern.layout().nodes(); ++row) {
    for (Index k = pattern.row_start()[row]; k < pattern.row_start()[row + 1]; ++k) {
      const double* mirror = matrix.block(pattern.find(pattern.columns()[k], row));
      for (int e = 0; e < block_size; ++e) {
        skew.block(k)[e] = (matrix.block(k)[e] - mirror[node_dofs * (e % node_dofs) + e / node_dofs]) / 2;
      }
    }
  }
  double* values = matrix.block(0);
  std::transform(values, matrix.block(pattern.row_start().back()), skew.block(0), values, std::minus{});
  matrix.finish();
  skew.finish();
  if (skew.norm() <= 16 * unit_round_off * matrix.norm()) return {};
  return skew;
}

/// A shift, and the number of eigenvalues below it.
struct CountedShift {
  double shift = 0;
  Index below = 0;
};

/// Works up the spectrum in slices. A count of pivot signs closes each, and its factor opens the next.
class SpectrumSweep {
 public:
  SpectrumSweep(ShiftedPencil& pencil, const ModeSearch& search)
      : pencil_(pencil),
        found_(pencil),
        search_(search),
        lowest_(search.lowest.value_or(0) != 0 ? *search.lowest : -unbounded),
        clearance_(256 * unit_round_off * pencil.nodal_eigenvalue()) {}

  [[nodiscard]] Status run() {
    if (found_.total() == 0) return {};
    // Counting at the top first leaves the factor at the start for the first search.
    Index below_top = found_.total();
    if (search_.highest) {
      const double step = 1e-6 * std::abs(*search_.highest) + clearance_;
      if (const auto top = count_near(*search_.highest, step)) below_top = std::min(below_top, top->below);
    }
    const std::optional<CountedShift> start = find_start();
    if (!start) return Failure{Cause::massless_instability};
    start_ = *start;
    available_ = std::max(below_top - start_.below, 0);
    return sweep();
  }

  [[nodiscard]] double first_shift() const { return start_.shift; }
  /// Those that were asked for.
  [[nodiscard]] std::span<FoundMode> modes() {
    const Index first = found_.count_below(lowest_);
    const Index end =
        std::min(outside() + target(),
                 found_.count_below(std::nextafter(search_.highest.value_or(unbounded), unbounded)));
    return found_.all().subspan(first, std::max(end - first, 0));
  }

 private:
  /// One step from `origin`, or further if the factor breaks down there.
  std::optional<CountedShift> count_near(double origin, double step) {
    for (int attempt = 0; attempt < 4; ++attempt, step *= 7) {
      if (const auto below = pencil_.factorise(origin + step)) return CountedShift{origin + step, *below};
    }
    return {};
  }

  /// Just under the range; or under every eigenvalue, if there is no range or it cannot be told from zero.
  std::optional<CountedShift> find_start() {
    if (std::isfinite(lowest_) && std::abs(lowest_) > 100 * clearance_) {
      if (const auto start = count_near(lowest_, -1e-3 * std::abs(lowest_))) return start;
    }
    for (double depth = clearance_; depth < 1e24 * clearance_; depth *= 8) {
      if (pencil_.factorise(-depth) == 0) return CountedShift{-depth, 0};
    }
    return {};
  }

  /// The number of modes found that lie under the start.
  [[nodiscard]] Index outside() const { return start_.below == 0 ? 0 : found_.count_below(start_.shift); }
  [[nodiscard]] Index found_below(double shift) const { return found_.count_below(shift) - outside(); }
  /// How many modes are needed, from the start on.
  [[nodiscard]] Index target() const {
    if (search_.count == 0 || search_.count >= available_) return available_;
    return std::min(available_, search_.count + std::max(found_below(lowest_), 0));
  }

  /// Of the found modes that are too close to mode `last` for a count to part them from it: the lowest
  /// eigenvalue, and the distance that a count must keep. That is a share of it and its round-off, times
  /// `caution`.
  [[nodiscard]] std::pair<double, double> foot_of_cluster(Index last, double share, int caution) {
    const std::span<FoundMode> all = found_.all();
    const auto margin_of = [&](const FoundMode& mode) {
      if (mode.eigenvalue == 0) return std::max(clearance_, caution * 2 * mode.round_off);
      return caution * (share * std::abs(mode.eigenvalue) + 2 * mode.round_off);
    };
    double distance = margin_of(all[last]);
    while (last > 0 &&
           all[last].eigenvalue - all[last - 1].eigenvalue <= distance + margin_of(all[last - 1])) {
      distance = std::max(distance, margin_of(all[--last]));
    }
    return {all[last].eigenvalue, distance};
  }

  // The last count lies just under the last mode, so that a root need not be found more often than it is
  // wanted.
  Status sweep() {
    constexpr Index largest_slice = 40;
    constexpr int most_setbacks = 4;
    double proved = start_.shift;  // every mode below it has been found
    double doubted = unbounded;    // a count below it disagrees
    Index missing = target();
    for (int setbacks = 0; missing != 0;) {
      if (setbacks > most_setbacks) return Failure{.cause = Cause::missed_modes, .value = 1.0 * missing};
      if (missing > 0) {
        const Index before = found_.count_below(doubted);
        const Index unknown = found_.total() - static_cast<Index>(found_.all().size());
        const int count = std::max(std::min({missing, target(), largest_slice, unknown}), 1);
        pencil_.factorise(proved);
        // Modes just under a range drown those within it, until they too are found and left out.
        const bool on_both_sides = start_.below > 0 && (setbacks > 0 || outside() > 0);
        found_.search({count, (count + std::max(count, 20)) << setbacks, on_both_sides},
                      setbacks < 2 ? 1e-9 : 1e-7);
        setbacks = found_.count_below(doubted) > before ? 0 : setbacks + 1;
      } else {
        ++setbacks;
      }
      const Index in_hand = std::min(found_below(unbounded), target());
      missing = target() - in_hand;
      doubted = unbounded;
      if (in_hand == 0) continue;

      const auto [foot, distance] =
          foot_of_cluster(outside() + in_hand - 1, missing == 0 ? 1e-5 : 1e-3, 1 << 2 * setbacks);
      if (foot - distance <= proved || (foot == 0 && missing > 0)) continue;
      const std::optional<CountedShift> check = count_near(foot, -distance);
      const Index surplus = check ? check->below - start_.below - found_below(check->shift) : -1;
      if (surplus == 0) {
        proved = std::max(proved, check->shift);
      } else {
        missing = surplus;
        if (check) doubted = check->shift;
      }
    }
    return {};
  }

  ShiftedPencil& pencil_;
  FoundModes found_;
  ModeSearch search_;
  double lowest_;
  double clearance_;  ///< a shift this far from zero is clear of the round-off in rigid-body modes
  CountedShift start_;
  Index available_ = 0;  ///< from the start to the top of the range
};

/// A skew part W moves an eigenvalue by about (W x)ᵀ (K - eigenvalue M)⁻¹ W x. The pencil's factor stands in
/// for that inverse.
bool is_moved_by(const BlockMatrix& skew, const FoundMode& mode, ShiftedPencil& pencil) {
  Vector force(mode.shape.size());
  Vector motion(mode.shape.size());
  skew.multiply(mode.shape, force);
  pencil.solve(force, motion);
  return std::abs(inner_product(pencil.layout(), force, motion)) >
         1e-3 * std::abs(mode.eigenvalue) + mode.round_off;
}

/// `round_off` is a bound, of about ten times the error. A mode that is given as 0 may be a soft one that it
/// hides, unless the others stand well clear of it.
bool is_blurred(std::span<const FoundMode> modes) {
  const double share = std::ranges::count(modes, 0.0, &FoundMode::eigenvalue) > 0 ? 0.01 : 0.1;
  return std::ranges::any_of(modes, [&](const FoundMode& mode) {
    return mode.eigenvalue != 0 && mode.round_off > share * std::abs(mode.eigenvalue);
  });
}

std::string shortfall(std::size_t modes, const ModeSearch& search) {
  return fmt::format("the model has {} mode{}{}", modes == 0 ? "no" : fmt::format("only {}", modes),
                     modes == 1 ? "" : "s",
                     search.lowest || search.highest ? " in the range of frequencies" : "");
}

}  // namespace

Modes find_modes(System& system, const ModeSearch& search) {
  BlockMatrix stiffness(system.pattern());
  BlockMatrix mass(system.pattern());
  system.tangent({.position = 1}, stiffness);
  system.tangent({.acceleration = 1}, mass);
  if (!std::isfinite(stiffness.norm()) || !std::isfinite(mass.norm())) return {Failure{Cause::not_finite}};
  if (mass.norm() == 0)
    return {.notices = {{Severity::warning, "there are no modes, since nothing that is free has mass"}}};
  const std::optional<BlockMatrix> skew = take_skew_part(stiffness);

  ShiftedPencil pencil(stiffness, mass);
  SpectrumSweep sweep(pencil, search);
  if (const Status failure = sweep.run()) return {.failure = failure, .work = pencil.work()};
  const std::span<FoundMode> modes = sweep.modes();

  Modes result;
  if (std::ssize(modes) < std::max(search.count, 1))
    result.notices.push_back({Severity::note, shortfall(modes.size(), search)});
  if (is_blurred(modes)) {
    result.notices.push_back({Severity::warning,
                              "round-off may have moved the lowest frequencies by 1 % or more. The shell is "
                              "very thin for its mesh, a spring is "
                              "very stiff, or the load is close to buckling it"});
  }
  if (skew && !modes.empty() && pencil.factorise(sweep.first_shift()) &&
      std::ranges::any_of(modes, [&](const FoundMode& mode) { return is_moved_by(*skew, mode, pencil); })) {
    result.notices.push_back({Severity::warning,
                              "the loads make the stiffness unsymmetric. The modes, and the count that none "
                              "is missed, are those of its "
                              "symmetric part: the true frequencies differ, and flutter would not show"});
  }
  for (FoundMode& mode : modes) {
    result.eigenvalues.push_back(mode.eigenvalue);
    result.shapes.push_back(std::move(mode.shape));
  }
  result.work = pencil.work();
  return result;
}

}  // namespace nacre
