#include "linalg/lu_factor.hpp"

#include <new>
#include <numeric>
#include <string>

#include "nacre/core/error.hpp"

namespace nacre {
namespace {

constexpr auto whole = OrderedSystem::Part::whole;

SparseIndex checked(SparseIndex status) {
  if (status == UMFPACK_ERROR_out_of_memory) throw std::bad_alloc();
  if (status < UMFPACK_OK) throw Error("UMFPACK failed with status " + std::to_string(status));
  return status;
}

}  // namespace

LuFactor::LuFactor(const OrderedSystem& system)
    : system_(&system),
      input_(SparseColumns::bytes(system.size(), system.entries(whole))),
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
  const SparseColumns a = system_->write(matrix, whole, input_.as<void>());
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
