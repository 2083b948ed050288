#include "assembly/shell_elements.hpp"

#include <algorithm>

namespace nacre {
namespace {

constexpr int blocks_per_element = max_corners * max_corners;

std::vector<Index> patch_parts(const MeshOrder& order, int per_element) {
  std::vector<Index> starts = order.patch_elements;
  for (Index& start : starts) start *= per_element;
  return starts;
}

ScatterPlan plan_nodes(const ShellMesh& mesh) {
  std::vector<Index> own_nodes = mesh.order().patch_nodes;
  own_nodes.back() = mesh.layout().nodes();
  return {{mesh.corner_nodes().begin(), mesh.corner_nodes().end()},
          patch_parts(mesh.order(), max_corners),
          own_nodes};
}

ScatterPlan plan_blocks(const ShellMesh& mesh, const BlockPattern& pattern) {
  const std::span<const Index> nodes = mesh.corner_nodes();
  const std::vector<Index> starts = patch_parts(mesh.order(), blocks_per_element);
  std::vector<Index> blocks(starts.back());
  mesh.layout().team().for_each(mesh.order().patches(), [&](int patch) {
    for (Index part = starts[patch]; part < starts[patch + 1]; ++part) {
      const Index column = part / blocks_per_element * max_corners + part % max_corners;
      blocks[part] = pattern.find(nodes[part / max_corners], nodes[column]);
    }
  });
  std::vector<Index> own_blocks = mesh.order().patch_nodes;
  own_blocks.back() = mesh.layout().nodes();
  for (Index& start : own_blocks) start = pattern.row_start()[start];
  return {std::move(blocks), starts, own_blocks};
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

template <int per_element, class Record, class Kernel>
void ShellElements::assemble(Scatter<Record>& scatter, double* items, const Kernel& kernel) {
  layout_.team().for_each(mesh_.order().patches(), [&](int patch) {
    alignas(64) std::array<Record, std::size_t{batch_size} * per_element> parts;
    mesh_.for_batches(patch, [&](const ShellBatch& batch, Index first, int count) {
      kernel(batch, patch, first, parts.data());
      scatter.add(std::ptrdiff_t{first} * per_element, std::span(parts).first(count * per_element), items);
    });
  });
}

template <class Record, class Kernel>
void ShellElements::assemble_nodes(Scatter<Record>& scatter, double* items, const Kernel& kernel) {
  assemble<max_corners>(scatter, items, kernel);
  layout_.for_ranges([&](Index first, Index end) { scatter.merge(first, end, items); });
}

Status ShellElements::residual(const NodeArrays& nodes, std::span<double> sums) {
  std::ranges::fill(patch_failures_, Status{});
  assemble_nodes(load_scatter_, sums.data(), [&](auto& batch, int patch, Index first, auto* parts) {
    std::array<ShellFault, batch_size> faults;
    mesh_.kernels().residual(batch, nodes, parts, faults.data());
    for (int i = 0; i < batch_size && !patch_failures_[patch]; ++i) {
      if (faults[i] != ShellFault::none)
        patch_failures_[patch] = {cause_of(faults[i]), {.element = first + i}};
    }
  });
  const auto failure = std::ranges::find_if(patch_failures_, &Status::has_value);
  return failure == patch_failures_.end() ? Status{} : *failure;
}

void ShellElements::tangent(const NodeArrays& nodes, const TangentWeights& weights, BlockMatrix& matrix) {
  double* blocks = matrix.block(0);
  assemble<blocks_per_element>(block_scatter_, blocks,
                               [&](auto& batch, int /*patch*/, Index /*first*/, auto* parts) {
                                 mesh_.kernels().tangent(batch, nodes, weights, parts);
                               });
  const auto row_start = matrix.pattern().row_start();
  layout_.for_ranges(
      [&](Index first, Index end) { block_scatter_.merge(row_start[first], row_start[end], blocks); });
}

void ShellElements::refresh_round(const NodeArrays& nodes) {
  layout_.team().for_each(mesh_.order().patches(), [&](int patch) {
    mesh_.for_batches(patch, [&](const ShellBatch& batch, Index /*first*/, int /*count*/) {
      mesh_.kernels().tangent(batch, nodes, {}, nullptr);
    });
  });
}

std::span<const CornerScales<double>> ShellElements::scales(const NodeArrays& nodes) {
  assemble_nodes(scale_scatter_, node_sums_.data(),
                 [&](auto& batch, int /*patch*/, Index /*first*/, auto* parts) {
                   mesh_.kernels().scales(batch, nodes, parts);
                 });
  return {reinterpret_cast<const CornerScales<double>*>(node_sums_.data()), layout_.free().size()};
}

std::span<const CornerAudit<double>> ShellElements::audit(const NodeArrays& nodes) {
  assemble_nodes(audit_scatter_, node_sums_.data(),
                 [&](auto& batch, int /*patch*/, Index /*first*/, auto* parts) {
                   mesh_.kernels().audit(batch, nodes, parts);
                 });
  return {reinterpret_cast<const CornerAudit<double>*>(node_sums_.data()), layout_.free().size()};
}

}  // namespace nacre
