#include "linalg/compact_factor.hpp"

#include <cstring>
#include <thread>

#include "linalg/flush_to_zero.hpp"
#include "linalg/vectors.hpp"

namespace nacre {

CompactFactor::CompactFactor(const Layout& layout, const Elimination& elimination, std::size_t spare_bytes)
    : team_(&layout.team()),
      kernels_(&kernels_for<PanelKernels>(layout.instruction_set())),
      elimination_(&elimination),
      plan_(plan_sweeps(elimination.exact)),
      panels_(std::max(entries() * sizeof(float), spare_bytes)),
      task_start_(plan_.tasks.size() + 1),
      work_(std::size_t{slot_size} * plan_.slot_count),
      scratch_(std::min<std::size_t>(team_->size(), plan_.tasks.size()),
               {.values = AlignedVector<float>(node_dofs * (node_dofs * plan_.tallest + scratch_slack)),
                .rows = std::vector<Index>(plan_.tallest)}),
      progress_(plan_.tasks.size()) {}

template <class Work>
void CompactFactor::in_order(int count, const Work& work) {
  alignas(64) std::atomic<int> next{0};
  team_->for_each(static_cast<int>(scratch_.size()), [&](int thread) {
    [[maybe_unused]] const FlushToZero flush;
    for (int i = next++; i < count; i = next++) work(i, scratch_[thread]);
  });
}

void CompactFactor::copy(const double* values, std::span<const SparseIndex> value_start,
                         Precision precision) {
  format_ = precision == Precision::fixed_point ? &kernels_->fixed_point : &kernels_->single;
  for (std::size_t t = 0; t < plan_.tasks.size(); ++t) {
    task_start_[t + 1] = task_start_[t];
    for (Index group = plan_.tasks[t].first_group; group < plan_.tasks[t].end_group; ++group) {
      const auto [width, below] = plan_.groups[group];
      for (Index k = 0; k < width; ++k) task_start_[t + 1] += format_->size(below + k);
    }
  }
  in_order(static_cast<int>(plan_.tasks.size()), [&](int t, Scratch& scratch) {
    float* panel = panels_.as<float>() + task_start_[t];
    for (Index group = plan_.tasks[t].first_group; group < plan_.tasks[t].end_group; ++group) {
      panel = copy_group(group, values, value_start, scratch, panel);
    }
  });
}

float* CompactFactor::copy_group(Index group, const double* values, std::span<const SparseIndex> value_start,
                                 Scratch& scratch, float* panel) const {
  const Supernodes& relaxed = elimination_->relaxed;
  const auto rows = elimination_->exact.rows(group);
  for (Index k = 0; k < plan_.groups[group].width; ++k) {
    const Index s = relaxed.of_place[rows[k]];
    const Index column = rows[k] - relaxed.first[s];
    const auto source_rows = relaxed.rows(s).subspan(column);
    const auto below = rows.subspan(k + 1);
    Index found = 0;
    for (std::size_t i = 0; i < below.size(); ++i) {
      while (source_rows[found] != below[i]) ++found;
      scratch.rows[i] = found;
    }
    const std::ptrdiff_t stride = node_dofs * std::ssize(relaxed.rows(s));
    format_->pack(values + value_start[s] + (stride + 1) * node_dofs * column, stride, scratch.rows.data(),
                  static_cast<Index>(below.size()), scratch.values.data(), panel);
    panel += format_->size(static_cast<Index>(below.size()));
  }
  return panel;
}

// A task waits only for tasks that some thread has started, so any number of threads gets through.
void CompactFactor::solve(std::span<double> x, double largest) {
  // Leaves room for a growth of 1e19, and for entries 1e-47 times the largest.
  constexpr double top = 0x1p30;
  const double scale = largest > 0 ? top * normaliser(largest) : 1;
  const int count = static_cast<int>(plan_.tasks.size());
  for (Progress& progress : progress_) progress.sweeps.store(0, std::memory_order_relaxed);
  in_order(2 * count, [&](int i, Scratch& scratch) {
    const bool going_forward = i < count;
    const Index t = plan_.schedule[going_forward ? i : 2 * count - 1 - i];
    if (going_forward) {
      wait_for(plan_.tasks[t].earlier, 1);
      forward(t, x, scale, scratch);
    } else {
      wait_for({&t, 1}, 1);
      wait_for(plan_.tasks[t].later, 2);
      backward(t, x, 1 / scale, scratch);
    }
    progress_[t].sweeps.store(going_forward ? 1 : 2, std::memory_order_release);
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
          .first_slot = elimination_->exact.first[task.first_group],
          .end_slot = elimination_->exact.first[task.end_group],
          .slots = plan_.slots.data() + plan_.slot_start[task.first_group],
          .slots_end = plan_.slots.data() + plan_.slot_start[task.end_group],
          .panels = panels_.as<float>() + task_start_[t],
          .panels_end = panels_.as<float>() + task_start_[t + 1]};
}

void CompactFactor::forward(Index t, std::span<const double> x, double scale, Scratch& scratch) {
  const SweepPlan::Task& task = plan_.tasks[t];
  const PanelRun run = run_of(t);
  for (Index place = run.first_slot; place < run.end_slot; ++place) {
    const double* from = &x[std::size_t{node_dofs} * place];
    float* to = slot(place);
#pragma GCC unroll 6
    for (int i = 0; i < node_dofs; ++i) to[i] = static_cast<float>(scale * from[i]);
  }
  for (const auto& border : task.incoming) {
    std::array<float, slot_size> sum{};
    for (int i = 0; i < slot_size; ++i) sum[i] = slot(border.place)[i] + slot(border.slot)[i];
    std::memcpy(slot(border.place), sum.data(), sizeof sum);
  }
  for (const auto& border : task.outgoing) std::fill_n(slot(border.slot), slot_size, 0.0F);
  format_->forward(run, work_.data(), scratch.values.data());
}

void CompactFactor::backward(Index t, std::span<double> x, double scale, Scratch& scratch) {
  const SweepPlan::Task& task = plan_.tasks[t];
  const PanelRun run = run_of(t);
  for (const auto& border : task.outgoing) {
    std::memcpy(slot(border.slot), slot(border.place), slot_size * sizeof(float));
  }
  format_->backward(run, work_.data(), scratch.values.data());
  for (Index place = run.first_slot; place < run.end_slot; ++place) {
    const float* from = slot(place);
    double* to = &x[std::size_t{node_dofs} * place];
#pragma GCC unroll 6
    for (int i = 0; i < node_dofs; ++i) to[i] = scale * from[i];
  }
}

}  // namespace nacre
