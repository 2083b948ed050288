#pragma once

#include <vector>

#include "core/vector3.hpp"
#include "nacre/model/model.hpp"
#include "section/laminate.hpp"

namespace nacre {

/// The section of each element and its axes, by the model's numbering and in its units.
class ElementSections {
 public:
  /// Throws `ModelError` if an orientation gives an element no direction 1.
  explicit ElementSections(const Model& model);

  [[nodiscard]] const Laminate& of(Index element) const { return laminates_[laminate_of_[element]]; }
  /// Directions 1 and 2 and the positive normal, at the centre in the reference state.
  [[nodiscard]] const Mat3<double>& axes(Index element) const { return axes_[element]; }

 private:
  std::vector<Laminate> laminates_;  ///< elements that are alike share one
  std::vector<Index> laminate_of_;
  std::vector<Mat3<double>> axes_;
};

}  // namespace nacre
