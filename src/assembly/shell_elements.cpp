#include "assembly/shell_elements.hpp"

#include <algorithm>

namespace nacre {
namespace {

constexpr int parts_per_element(int corners, int rank) {
  return rank == 1 ? corners : corners * corners;
}

/// `list(nodes, items)` writes the items of the parts of an element with those nodes.
template <class List>
ScatterPlan plan_parts(const ShellMesh& mesh, int rank, std::span<const Index> own_items, const List& list) {
  std::vector<Index> starts{0};
  for (int patch = 0; patch < mesh.order().patches(); ++patch) {
    starts.push_back(starts.back());
    for (const auto& batch : mesh.batches(patch))
      starts.back() += batch.count * parts_per_element(batch.kernels->corners, rank);
  }
  std::vector<Index> items(starts.back());
  mesh.layout().team().for_each(mesh.order().patches(), [&](int patch) {
    Index* item = items.data() + starts[patch];
    for (const auto& batch : mesh.batches(patch)) {
      for (int i = 0; i < batch.count; ++i, item += parts_per_element(batch.kernels->corners, rank))
        list(batch.nodes_of(i), item);
    }
  });
  return {std::move(items), std::move(starts), own_items};
}

std::vector<Index> own_nodes(const ShellMesh& mesh) {
  std::vector<Index> starts = mesh.order().patch_nodes;
  starts.back() = mesh.layout().nodes();
  return starts;
}

ScatterPlan plan_nodes(const ShellMesh& mesh) {
  return plan_parts(mesh, 1, own_nodes(mesh),
                    [](std::span<const Index> nodes, Index* items) { std::ranges::copy(nodes, items); });
}

ScatterPlan plan_blocks(const ShellMesh& mesh, const BlockPattern& pattern) {
  std::vector<Index> own_blocks = own_nodes(mesh);
  for (Index& start : own_blocks) start = pattern.row_start()[start];
  return plan_parts(mesh, 2, own_blocks, [&](std::span<const Index> nodes, Index* items) {
    for (const Index row : nodes) {
      for (const Index column : nodes) *items++ = pattern.find(row, column);
    }
  });
}

Cause cause_of(ShellFault fault) {
  if (fault == ShellFault::opposed_directors) return Cause::opposed_directors;
  return fault == ShellFault::jacobian ? Cause::jacobian : Cause::twist;
}

}  // namespace

ShellElements::ShellElements(ShellMesh& mesh, const BlockPattern& pattern)
    : mesh_(mesh),
      layout_(mesh.layout()),
      node_plan_(plan_nodes(mesh)),
      block_plan_(plan_blocks(mesh, pattern)),
      load_scatter_(node_plan_),
      block_scatter_(block_plan_),
      scale_scatter_(node_plan_),
      audit_scatter_(node_plan_),
      node_sums_(layout_.nodes() * std::max(sizeof(CornerScales<double>), sizeof(CornerAudit<double>)) /
                 sizeof(double)),
      patch_failures_(mesh.order().patches()) {}

template <int rank, class Record, class Kernel>
void ShellElements::assemble(Scatter<Record>& scatter, double* items, const Kernel& kernel) {
  layout_.team().for_each(mesh_.order().patches(), [&](int patch) {
    alignas(64) std::array<Record, std::size_t{batch_size} * parts_per_element(max_corners, rank)> parts;
    std::ptrdiff_t first = scatter.first_part(patch);
    for (const ShellMesh::Batch& batch : mesh_.batches(patch)) {
      kernel(batch, patch, parts.data());
      const int count = batch.count * parts_per_element(batch.kernels->corners, rank);
      scatter.add(first, std::span(parts).first(count), items);
      first += count;
    }
  });
}

template <class Record, class Kernel>
void ShellElements::assemble_nodes(Scatter<Record>& scatter, double* items, const Kernel& kernel) {
  assemble<1>(scatter, items, kernel);
  layout_.for_ranges([&](Index first, Index end) { scatter.merge(first, end, items); });
}

Status ShellElements::residual(const NodeArrays& nodes, std::span<double> sums) {
  std::ranges::fill(patch_failures_, Status{});
  assemble_nodes(load_scatter_, sums.data(), [&](auto& batch, int patch, auto* parts) {
    std::array<ShellFault, batch_size> faults;
    batch.kernels->residual(batch, nodes, parts, faults.data());
    for (int i = 0; i < batch.count && !patch_failures_[patch]; ++i) {
      if (faults[i] != ShellFault::none)
        patch_failures_[patch] = {cause_of(faults[i]), {.element = batch.first + i}};
    }
  });
  const auto failure = std::ranges::find_if(patch_failures_, &Status::has_value);
  return failure == patch_failures_.end() ? Status{} : *failure;
}

void ShellElements::tangent(const NodeArrays& nodes, const TangentWeights& weights, BlockMatrix& matrix) {
  double* blocks = matrix.block(0);
  assemble<2>(block_scatter_, blocks, [&](auto& batch, int /*patch*/, auto* parts) {
    batch.kernels->tangent(batch, nodes, weights, parts);
  });
  const auto row_start = matrix.pattern().row_start();
  layout_.for_ranges(
      [&](Index first, Index end) { block_scatter_.merge(row_start[first], row_start[end], blocks); });
}

void ShellElements::refresh_round(const NodeArrays& nodes) {
  layout_.team().for_each(mesh_.order().patches(), [&](int patch) {
    for (const auto& batch : mesh_.batches(patch)) batch.kernels->tangent(batch, nodes, {}, nullptr);
  });
}

std::span<const CornerScales<double>> ShellElements::scales(const NodeArrays& nodes) {
  assemble_nodes(scale_scatter_, node_sums_.data(), [&](auto& batch, int /*patch*/, auto* parts) {
    batch.kernels->scales(batch, nodes, parts);
  });
  return {reinterpret_cast<const CornerScales<double>*>(node_sums_.data()), layout_.free().size()};
}

std::span<const CornerAudit<double>> ShellElements::audit(const NodeArrays& nodes) {
  assemble_nodes(audit_scatter_, node_sums_.data(),
                 [&](auto& batch, int /*patch*/, auto* parts) { batch.kernels->audit(batch, nodes, parts); });
  return {reinterpret_cast<const CornerAudit<double>*>(node_sums_.data()), layout_.free().size()};
}

}  // namespace nacre
