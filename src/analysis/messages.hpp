#pragma once

#include <span>
#include <string>

#include "assembly/shell_mesh.hpp"
#include "nacre/model/model.hpp"
#include "solve/failure.hpp"

namespace nacre {

/// Puts what the solver found in the user's own labels.
class Messages {
 public:
  Messages(const Model& model, const Step& step, const MeshOrder& order, Policy policy)
      : model_(model), step_(step), order_(order), policy_(policy) {}

  [[nodiscard]] Label node_label(Index node) const { return model_.nodes[order_.model_node[node]].label; }
  /// Such as "nodes 3, 4, 9 and 12 more".
  [[nodiscard]] std::string node_list(std::span<const Index> nodes) const;
  /// Such as "node 7, DOF 3"; empty if the place is.
  [[nodiscard]] std::string name_of_place(const Place& place) const;

  /// The cause, the gate, the place and, on a line of its own, what to try.
  [[nodiscard]] std::string explain(const Failure& failure) const;

 private:
  [[nodiscard]] std::string_view advice(const Failure& failure) const;

  const Model& model_;
  const Step& step_;
  const MeshOrder& order_;
  Policy policy_;
};

}  // namespace nacre
