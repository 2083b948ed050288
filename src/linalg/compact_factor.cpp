#include "linalg/compact_factor.hpp"

#include <bit>
#include <cstring>
#include <thread>

#include "linalg/flush_to_zero.hpp"
#include "linalg/vectors.hpp"

namespace nacre {

CompactFactor::CompactFactor(const Layout& layout, const Supernodes& supernodes)
    : team_(&layout.team()),
      kernels_(&kernels_for<PanelKernels>(layout.instruction_set())),
      supernodes_(&supernodes),
      plan_(plan_sweeps(supernodes)),
      panels_(entries() * sizeof(double)),
      panel_start_(supernodes.of_place.size() + 1),
      work_(std::size_t{slot_size} * plan_.slot_count * sizeof(double)),
      scratch_(std::min<std::size_t>(team_->size(), plan_.tasks.size()),
               AlignedVector<std::byte>(panel_scratch_bytes(plan_.tallest))),
      progress_(plan_.tasks.size()) {}

void CompactFactor::set_storage(Storage storage) {
  if (storage < storage_) release();
  storage_ = storage;
  format_ = &kernels_->formats[static_cast<int>(storage)];
  for (Index place = 0; place < supernodes_->first.back(); ++place) {
    const auto below = static_cast<Index>(supernodes_->under(place).size());
    panel_start_[place + 1] = panel_start_[place] + format_->bytes(below);
  }
}

void CompactFactor::solve(std::span<double> x, double largest, std::span<const unsigned char> negative) {
  // Leaves room for a growth of 1e19, and for entries 1e-47 times the largest.
  constexpr double top = 0x1p30;
  const double scale = largest > 0 ? top * normaliser(largest) : 1;
  if (storage_ == Storage::full) {
    sweep<double>(x, scale, negative);
  } else {
    sweep<float>(x, scale, negative);
  }
}

// A task waits only for tasks that some thread has started, so any number of threads gets through.
template <class Real>
void CompactFactor::sweep(std::span<double> x, double scale, std::span<const unsigned char> negative) {
  const int count = static_cast<int>(plan_.tasks.size());
  for (Progress& progress : progress_) progress.sweeps.store(0, std::memory_order_relaxed);
  alignas(64) std::atomic<int> next{0};
  team_->for_each(static_cast<int>(scratch_.size()), [&](int thread) {
    [[maybe_unused]] const FlushToZero flush;
    for (int i = next++; i < 2 * count; i = next++) {
      const bool going_forward = i < count;
      const Index t = plan_.schedule[going_forward ? i : 2 * count - 1 - i];
      if (going_forward) {
        wait_for(plan_.tasks[t].earlier, 1);
        forward<Real>(t, x, scale, scratch_[thread].data());
        if (!negative.empty()) change_signs<Real>(t, negative);
      } else {
        wait_for({&t, 1}, 1);
        wait_for(plan_.tasks[t].later, 2);
        backward<Real>(t, x, 1 / scale, scratch_[thread].data());
      }
      progress_[t].sweeps.store(going_forward ? 1 : 2, std::memory_order_release);
    }
  });
}

void CompactFactor::wait_for(std::span<const Index> tasks, int sweeps) const {
  for (const Index t : tasks) {
    while (progress_[t].sweeps.load(std::memory_order_acquire) < sweeps) std::this_thread::yield();
  }
}

PanelRun CompactFactor::run_of(Index t) const {
  const SweepPlan::Task& task = plan_.tasks[t];
  return {.groups = &plan_.groups[task.first_group],
          .group_count = task.end_group - task.first_group,
          .first_slot = supernodes_->first[task.first_group],
          .end_slot = supernodes_->first[task.end_group],
          .slots = plan_.slots.data() + plan_.slot_start[task.first_group],
          .slots_end = plan_.slots.data() + plan_.slot_start[task.end_group],
          .panels = panel(supernodes_->first[task.first_group]),
          .panels_end = panel(supernodes_->first[task.end_group])};
}

template <class Real>
void CompactFactor::forward(Index t, std::span<const double> x, double scale, void* scratch) {
  const SweepPlan::Task& task = plan_.tasks[t];
  const PanelRun run = run_of(t);
  for (Index place = run.first_slot; place < run.end_slot; ++place) {
    const double* from = &x[std::size_t{node_dofs} * place];
    Real* to = slot<Real>(place);
#pragma GCC unroll 6
    for (int i = 0; i < node_dofs; ++i) to[i] = static_cast<Real>(scale * from[i]);
  }
  for (const auto& border : task.incoming) {
    std::array<Real, slot_size> sum{};
    for (int i = 0; i < slot_size; ++i) sum[i] = slot<Real>(border.place)[i] + slot<Real>(border.slot)[i];
    std::memcpy(slot<Real>(border.place), sum.data(), sizeof sum);
  }
  for (const auto& border : task.outgoing) std::fill_n(slot<Real>(border.slot), slot_size, Real{0});
  format_->forward(run, work_.as<void>(), scratch);
}

template <class Real>
void CompactFactor::change_signs(Index t, std::span<const unsigned char> negative) {
  const PanelRun run = run_of(t);
  for (Index place = run.first_slot; place < run.end_slot; ++place) {
    for (unsigned bits = negative[place]; bits != 0; bits &= bits - 1) {
      slot<Real>(place)[std::countr_zero(bits)] *= -1;
    }
  }
}

template <class Real>
void CompactFactor::backward(Index t, std::span<double> x, double scale, void* scratch) {
  const SweepPlan::Task& task = plan_.tasks[t];
  const PanelRun run = run_of(t);
  for (const auto& border : task.outgoing) {
    std::memcpy(slot<Real>(border.slot), slot<Real>(border.place), slot_size * sizeof(Real));
  }
  format_->backward(run, work_.as<void>(), scratch);
  for (Index place = run.first_slot; place < run.end_slot; ++place) {
    const Real* from = slot<Real>(place);
    double* to = &x[std::size_t{node_dofs} * place];
#pragma GCC unroll 6
    for (int i = 0; i < node_dofs; ++i) to[i] = scale * from[i];
  }
}

}  // namespace nacre
