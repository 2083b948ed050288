#include "linalg/lu_factor.hpp"

#include <new>
#include <numeric>
#include <string>

#include "nacre/core/error.hpp"

namespace nacre {
namespace {

/// A square matrix by compressed columns, in memory that others own.
struct SparseColumns {
  SparseIndex size;
  SparseIndex* start;
  SparseIndex* rows;
  double* values;
};

SparseIndex entries_before(const OrderedSystem& system, Index place) {
  return SparseIndex{block_size} * system.links_before(place);
}

std::size_t input_bytes(const OrderedSystem& system) {
  const std::size_t entries = entries_before(system, system.elimination().places());
  return (system.size() + 1 + entries) * sizeof(SparseIndex) + entries * sizeof(double);
}

void write_columns(const OrderedSystem& system, const BlockMatrix& matrix, Index place,
                   const SparseColumns& a) {
  SparseIndex at = entries_before(system, place);
  for (int j = 0; j < node_dofs; ++j) {
    const SparseIndex column = SparseIndex{node_dofs} * place + j;
    const double scale = system.scale_at(place)[j];
    a.start[column] = at;
    for (const auto& link : system.links(place)) {
      for (int i = 0; i < node_dofs; ++i, ++at) {
        a.rows[at] = SparseIndex{node_dofs} * link.place + i;
        a.values[at] = matrix.block(link.block)[node_dofs * j + i] * system.scale_at(link.place)[i] * scale;
        if (scale == 0 && a.rows[at] == column) a.values[at] = 1;
      }
    }
  }
}

SparseColumns write_input(const OrderedSystem& system, const BlockMatrix& matrix, const Pages& memory) {
  const Index places = system.elimination().places();
  const SparseIndex entries = entries_before(system, places);
  const auto size = static_cast<SparseIndex>(system.size());
  auto* start = memory.as<SparseIndex>();
  void* values = start + size + 1 + entries;
  const SparseColumns a{size, start, start + size + 1, static_cast<double*>(values)};
  system.layout().for_ranges([&](Index first, Index end) {
    for (Index place = first; place < std::min(end, places); ++place) write_columns(system, matrix, place, a);
  });
  start[size] = entries;
  return a;
}

SparseIndex checked(SparseIndex status) {
  if (status == UMFPACK_ERROR_out_of_memory) throw std::bad_alloc();
  if (status < UMFPACK_OK) throw Error("UMFPACK failed with status " + std::to_string(status));
  return status;
}

}  // namespace

LuFactor::LuFactor(const OrderedSystem& system)
    : system_(&system),
      input_(input_bytes(system)),
      index_scratch_(system.size()),
      scratch_(system.size()),
      rhs_(system.size()) {
  umfpack_dl_defaults(control_.data());
  // The system is ordered and scaled already, and the Krylov solver does the refinement.
  control_[UMFPACK_STRATEGY] = UMFPACK_STRATEGY_SYMMETRIC;
  control_[UMFPACK_SCALE] = UMFPACK_SCALE_NONE;
  control_[UMFPACK_IRSTEP] = 0;
}

LuFactor::~LuFactor() {
  umfpack_dl_free_numeric(&numeric_);
  umfpack_dl_free_symbolic(&symbolic_);
}

bool LuFactor::factorise(const BlockMatrix& matrix) {
  release();
  const SparseColumns a = write_input(*system_, matrix, input_);
  const SerialLibraries serial;
  if (symbolic_ == nullptr) {
    std::iota(index_scratch_.begin(), index_scratch_.end(), 0);
    checked(umfpack_dl_qsymbolic(a.size, a.size, a.start, a.rows, nullptr, index_scratch_.data(), &symbolic_,
                                 control_.data(), nullptr));
  }
  std::array<double, UMFPACK_INFO> info{};
  const SparseIndex status = checked(
      umfpack_dl_numeric(a.start, a.rows, a.values, symbolic_, &numeric_, control_.data(), info.data()));
  input_.release();
  const double entries = info[UMFPACK_LNZ] + info[UMFPACK_UNZ];
  cost_ = {.factorise = 0.3 * info[UMFPACK_FLOPS] + 150 * entries, .apply = 8 * entries};
  return status != UMFPACK_WARNING_singular_matrix;
}

void LuFactor::apply(std::span<double> x, double /*largest*/) {
  std::ranges::copy(x, rhs_.begin());
  checked(umfpack_dl_wsolve(UMFPACK_A, nullptr, nullptr, nullptr, x.data(), rhs_.data(), numeric_,
                            control_.data(), nullptr, index_scratch_.data(), scratch_.data()));
}

void LuFactor::release() {
  umfpack_dl_free_numeric(&numeric_);
}

}  // namespace nacre
