#include "linalg/null_space.hpp"

#include <SuiteSparseQR_C.h>

#include <algorithm>
#include <memory>
#include <numeric>

#include "linalg/suitesparse.hpp"

namespace nacre {
namespace {

template <class Object>
auto owned(Object* object, int (*release)(Object**, cholmod_common*), Cholmod& cholmod) {
  const auto deleter = [release, &cholmod](Object* held) { release(&held, cholmod.get()); };
  std::unique_ptr<Object, decltype(deleter)> result(object, deleter);
  cholmod.check();
  return result;
}

auto compressed(Index rows, Index columns, std::span<const SparseEntry> entries, Cholmod& cholmod) {
  const auto list =
      owned(cholmod_l_allocate_triplet(rows, columns, entries.size(), 0, CHOLMOD_REAL, cholmod.get()),
            cholmod_l_free_triplet, cholmod);
  for (const SparseEntry& entry : entries) {
    static_cast<SparseIndex*>(list->i)[list->nnz] = entry.row;
    static_cast<SparseIndex*>(list->j)[list->nnz] = entry.column;
    static_cast<double*>(list->x)[list->nnz++] = entry.value;
  }
  return owned(cholmod_l_triplet_to_sparse(list.get(), 0, cholmod.get()), cholmod_l_free_sparse, cholmod);
}

/// Solves R x = 0, where x is 1 in the given dependent column and 0 in the others.
std::vector<double> substitute_back(const cholmod_sparse& r, SparseIndex rank, SparseIndex dependent) {
  const auto* start = static_cast<const SparseIndex*>(r.p);
  const auto* rows = static_cast<const SparseIndex*>(r.i);
  const auto* values = static_cast<const double*>(r.x);
  std::vector<double> x(r.ncol);
  const auto eliminate = [&](SparseIndex column) {
    for (SparseIndex k = start[column]; k < start[column + 1]; ++k) {
      if (rows[k] != column) x[rows[k]] -= values[k] * x[column];
    }
  };
  x[dependent] = 1;
  eliminate(dependent);
  for (SparseIndex column = rank - 1; column >= 0; --column) {
    x[column] /= values[std::find(rows + start[column], rows + start[column + 1], column) - rows];
    eliminate(column);
  }
  return x;
}

}  // namespace

// A P = Q R, where the dependent columns come last.
NullSpace null_space(Index rows, Index columns, std::span<const SparseEntry> entries, double tolerance) {
  if (columns == 0) return {};
  const SerialLibraries serial;
  Cholmod cholmod;
  const auto matrix = compressed(std::max(rows, 1), columns, entries, cholmod);
  cholmod_sparse* factor = nullptr;
  SparseIndex* permutation = nullptr;
  const SparseIndex rank =
      SuiteSparseQR_C(SPQR_ORDERING_COLAMD, tolerance, 0, 0, matrix.get(), nullptr, nullptr, nullptr, nullptr,
                      &factor, &permutation, nullptr, nullptr, nullptr, cholmod.get());
  const auto r = owned(factor, cholmod_l_free_sparse, cholmod);
  std::vector<SparseIndex> order(columns);
  std::iota(order.begin(), order.end(), 0);
  if (permutation != nullptr) std::copy_n(permutation, columns, order.begin());
  cholmod_l_free(columns, sizeof(SparseIndex), permutation, cholmod.get());
  if (rank == columns) return {};

  const SparseIndex first_dependent = std::min_element(order.begin() + rank, order.end()) - order.begin();
  const std::vector<double> x = substitute_back(*r, rank, first_dependent);
  NullSpace result{static_cast<Index>(columns - rank), std::vector<double>(columns)};
  for (Index k = 0; k < columns; ++k) result.vector[order[k]] = x[k];
  return result;
}

}  // namespace nacre
