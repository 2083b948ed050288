#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "model/faults.hpp"

// What the files of `validate` share.

namespace nacre::checks {

using Part = ModelError::Part;

template <class Item>
[[nodiscard]] Index count(const std::vector<Item>& items) {
  return static_cast<Index>(items.size());
}

/// The part of the model under check, which takes the blame.
struct Subject {
  Part part;
  Index index;

  [[noreturn]] void fail(const std::string& text) const { throw ModelError(part, index, text); }

  void refuse(const Fault& fault) const {
    if (fault) fail(*fault);
  }

  /// `user` refers to `items[item]`, which is a `kind`.
  template <class Item>
  void need(const std::vector<Item>& items, Index item, std::string_view user, std::string_view kind) const {
    if (item < 0 || item >= count(items)) fail_missing(item, user, kind);
  }

  void need_dof(const Model& model, Index node, int dof, std::string_view user) const;

 private:
  [[noreturn]] void fail_missing(Index item, std::string_view user, std::string_view kind) const;
};

/// The steps and initial velocities of a model whose other parts are sound.
void check_history(const Model& model);

}  // namespace nacre::checks
