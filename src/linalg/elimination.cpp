#include "linalg/elimination.hpp"

#include <memory>

#include "linalg/suitesparse.hpp"

namespace nacre {
namespace {

/// The lower triangle of the node graph, numbered by place.
class Graph {
 public:
  Graph(const BlockPattern& pattern, const Elimination& order) {
    for (const Index node : order.node_at) {
      for (Index k = pattern.row_start()[node]; k < pattern.row_start()[node + 1]; ++k) {
        const Index place = order.place_of[pattern.columns()[k]];
        if (place >= order.place_of[node]) rows_.push_back(place);
      }
      std::sort(rows_.begin() + start_.back(), rows_.end());
      start_.push_back(std::ssize(rows_));
    }
  }

  [[nodiscard]] cholmod_sparse view() {
    cholmod_sparse view{};
    view.nrow = view.ncol = start_.size() - 1;
    view.nzmax = rows_.size();
    view.p = start_.data();
    view.i = rows_.data();
    view.stype = -1;
    view.itype = CHOLMOD_LONG;
    view.xtype = CHOLMOD_PATTERN;
    view.sorted = view.packed = 1;
    return view;
  }

 private:
  std::vector<SparseIndex> start_{0};
  std::vector<SparseIndex> rows_;
};

std::vector<Index> indices(const void* array, std::size_t count) {
  const auto* first = static_cast<const SparseIndex*>(array);
  return {first, first + count};
}

struct Analysis {
  std::vector<Index> order;
  Supernodes supernodes;
};

Analysis analyse_graph(Graph graph, Cholmod& cholmod) {
  cholmod_sparse view = graph.view();
  const auto free_factor = [&](cholmod_factor* factor) { cholmod_l_free_factor(&factor, cholmod.get()); };
  const std::unique_ptr<cholmod_factor, decltype(free_factor)> factor(cholmod_l_analyze(&view, cholmod.get()),
                                                                      free_factor);
  cholmod.check();
  Supernodes supernodes{.first = indices(factor->super, factor->nsuper + 1),
                        .row_start = indices(factor->pi, factor->nsuper + 1)};
  supernodes.all_rows = indices(factor->s, supernodes.row_start.back());
  for (Index s = 0; s < supernodes.count(); ++s) supernodes.of_place.resize(supernodes.first[s + 1], s);
  return {.order = indices(factor->Perm, factor->n), .supernodes = std::move(supernodes)};
}

void number_places(Elimination& result) {
  for (Index place = 0; place < result.places(); ++place) result.place_of[result.node_at[place]] = place;
}

/// Takes the better of minimum degree and nested dissection.
void order_nodes(const BlockPattern& pattern, Elimination& result) {
  Cholmod cholmod;
  cholmod->nmethods = 2;
  cholmod->method[0].ordering = CHOLMOD_AMD;
  cholmod->method[1].ordering = CHOLMOD_NESDIS;
  cholmod->method[1].nd_small = 64;  // parts this small are left to constrained minimum degree
  std::ranges::fill(cholmod->nrelax, 0);
  std::ranges::fill(cholmod->zrelax, 0.0);
  Analysis analysis = analyse_graph(Graph(pattern, result), cholmod);
  for (Index& entry : analysis.order) entry = result.node_at[entry];
  result.node_at = std::move(analysis.order);
  result.supernodes = std::move(analysis.supernodes);
  number_places(result);
}

}  // namespace

Elimination analyse(const BlockPattern& pattern) {
  const Layout& layout = pattern.layout();
  Elimination result{.place_of = std::vector<Index>(layout.nodes(), -1)};
  for (Index node = 0; node < layout.nodes(); ++node) {
    if (layout.free()[node] != 0) result.node_at.push_back(node);
  }
  if (result.node_at.empty()) return result;
  number_places(result);

  const SerialLibraries serial;
  order_nodes(pattern, result);
  return result;
}

}  // namespace nacre
