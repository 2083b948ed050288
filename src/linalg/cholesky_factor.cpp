#include "linalg/cholesky_factor.hpp"

#include "linalg/flush_to_zero.hpp"

namespace nacre {
namespace {

constexpr auto lower = OrderedSystem::Part::symmetric_lower;

cholmod_dense column_view(std::span<double> values) {
  cholmod_dense view{};
  view.nrow = view.nzmax = view.d = values.size();
  view.ncol = 1;
  view.x = values.data();
  view.xtype = CHOLMOD_REAL;
  view.dtype = CHOLMOD_DOUBLE;
  return view;
}

/// The most blocks in an update by supernode s: its rows within one ancestor, times those from there down.
std::size_t largest_update_by(const Supernodes& supernodes, Index s) {
  std::size_t most = 0;
  for (auto rest = supernodes.below(s); !rest.empty();) {
    const Index end = supernodes.first[supernodes.of_place[rest.front()] + 1];
    const std::size_t within = std::ranges::lower_bound(rest, end) - rest.begin();
    most = std::max(most, within * rest.size());
    rest = rest.subspan(within);
  }
  return most;
}

}  // namespace

CholeskyFactor::Structure::Structure(const Supernodes& supernodes) {
  rows.reserve(node_dofs * supernodes.all_rows.size());
  for (Index s = 0; s < supernodes.count(); ++s) {
    for (const SparseIndex place : supernodes.rows(s)) {
      for (int i = 0; i < node_dofs; ++i) rows.push_back(node_dofs * place + i);
    }
    const SparseIndex width = SparseIndex{node_dofs} * supernodes.width(s);
    const SparseIndex height = std::ssize(rows) - row_start.back();
    first.push_back(first.back() + width);
    row_start.push_back(std::ssize(rows));
    value_start.push_back(value_start.back() + width * height);
    largest_update = std::max(largest_update, block_size * largest_update_by(supernodes, s));
    most_rows_below = std::max<std::size_t>(most_rows_below, height - width);
    for (SparseIndex count = height - width + 1; count <= height; ++count) {
      flops += static_cast<double>(count * count);
    }
  }
}

CholeskyFactor::CholeskyFactor(const OrderedSystem& system)
    : system_(&system),
      structure_(system.elimination().relaxed),
      values_((structure_.value_start.back() + source_slack) * sizeof(double)),
      compact_(system.layout(), system.elimination(),
               SparseColumns::bytes(system.size(), system.entries(lower))),
      solve_scratch_(structure_.most_rows_below) {}

// A numeric factor in the natural order: CHOLMOD then neither allocates nor frees any of its arrays.
cholmod_factor CholeskyFactor::view() {
  cholmod_factor view{};
  view.n = view.minor = system_->size();
  view.nsuper = structure_.first.size() - 1;
  view.ssize = structure_.rows.size();
  view.xsize = structure_.value_start.back();
  view.maxcsize = structure_.largest_update;
  view.maxesize = structure_.most_rows_below;
  view.super = structure_.first.data();
  view.pi = structure_.row_start.data();
  view.px = structure_.value_start.data();
  view.s = structure_.rows.data();
  view.x = values_.as<double>();
  view.ordering = CHOLMOD_NATURAL;
  view.is_ll = view.is_super = view.is_monotonic = 1;
  view.itype = CHOLMOD_LONG;
  view.xtype = CHOLMOD_REAL;
  view.dtype = CHOLMOD_DOUBLE;
  return view;
}

bool CholeskyFactor::factorise(const BlockMatrix& matrix) {
  values_.touch(system_->layout().team());
  // The input borrows the memory of the compact copy, which is out of date from here on.
  cholmod_sparse input = system_->write(matrix, lower, compact_.memory().as<void>()).lower_triangle();
  cholmod_factor factor = view();
  {
    const SerialLibraries serial;
    [[maybe_unused]] const FlushToZero flush;
    std::array<double, 2> no_shift{};
    cholmod_l_super_numeric(&input, nullptr, no_shift.data(), &factor, cholmod_.get());
  }
  cholmod_.check();
  if (factor.minor < factor.n) return false;
  // A copy that stays in the cache anyway gains nothing by being smaller.
  constexpr std::size_t cached_entries = 1'500'000;
  set_precision(compact_.entries() > cached_entries ? Precision::fixed_point : Precision::single);
  return true;
}

void CholeskyFactor::set_precision(Precision precision) {
  precision_ = precision;
  if (precision != Precision::full) compact_.copy(values_.as<double>(), structure_.value_start, precision);
}

void CholeskyFactor::apply(std::span<double> x, double largest) {
  if (precision_ != Precision::full) {
    compact_.solve(x, largest);
    return;
  }
  cholmod_factor factor = view();
  cholmod_dense column = column_view(x);
  cholmod_dense scratch = column_view(solve_scratch_);
  const SerialLibraries serial;
  cholmod_l_super_lsolve(&factor, &column, &scratch, cholmod_.get());
  cholmod_.check();
  cholmod_l_super_ltsolve(&factor, &column, &scratch, cholmod_.get());
  cholmod_.check();
}

bool CholeskyFactor::raise_precision() {
  if (precision_ == Precision::full) return false;
  set_precision(precision_ == Precision::fixed_point ? Precision::single : Precision::full);
  return true;
}

void CholeskyFactor::release() {
  values_.release();
  compact_.memory().release();
}

// The weights are fitted to timings of shell meshes with 600 to 100,000 nodes.
FactorCost CholeskyFactor::cost() const {
  constexpr std::array per_entry{1.1, 2.0, 12.0};
  const auto entries = static_cast<double>(compact_.entries());
  return {.factorise = 0.15 * structure_.flops + 80 * entries,
          .apply = per_entry[static_cast<std::size_t>(precision_)] * entries};
}

}  // namespace nacre
