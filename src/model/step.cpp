#include <algorithm>
#include <cmath>

#include "model/faults.hpp"
#include "nacre/model/model.hpp"

namespace nacre {
namespace {

/// Whether period / increment is a whole number but for rounding. Times that were typed with six digits
/// count, because a last increment that is a sliver of the others would spoil its accelerations.
bool is_whole(double ratio) {
  return std::abs(ratio - std::round(ratio)) <= std::min(1e-5 * ratio, 1e-3);
}

}  // namespace

std::int64_t Step::increment_count() const {
  const double ratio = period / increment;
  if (!(period > 0 && increment > 0)) return 0;
  if (!(ratio <= max_increments + 1.0)) return max_increments + 1;  // which `validate` refuses
  const double count = is_whole(ratio) ? std::round(ratio) : std::ceil(ratio);
  return static_cast<std::int64_t>(std::max(count, 1.0));
}

double Step::time_after(std::int64_t n) const {
  const bool shortened = n >= increment_count() && !is_whole(period / increment);
  return shortened ? period : static_cast<double>(n) * increment;
}

}  // namespace nacre
