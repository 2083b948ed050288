#include "solve/anderson.hpp"

namespace nacre {

Anderson::Anderson(const Layout& layout, int depth)
    : layout_(&layout),
      f_changes_(layout, depth),
      step_changes_(layout, depth),
      previous_f_(layout.rows()),
      previous_correction_(layout.rows()) {}

void Anderson::restart() {
  f_changes_.clear();
  step_changes_.clear();
  has_previous_ = false;
}

void Anderson::accelerate(std::span<double> f) {
  struct Dots {
    ByAge with_newest, with_f;
  };
  if (has_previous_) {
    f_changes_.push();
    step_changes_.push();
  }
  const Dots dots = layout_->reduce<Dots>(
      [&](Index first, Index end) {
        const RowRange rows(*layout_, first, end);
        Dots part{};
        if (has_previous_) {
          rows.combine(1, f.data(), -1, previous_f_.data(), f_changes_[0]);
          rows.combine(1, f_changes_[0], 1, previous_correction_.data(), step_changes_[0]);
          part.with_newest = f_changes_.dots(rows, f_changes_[0]);
        }
        part.with_f = f_changes_.dots(rows, f.data());
        rows.scale(1, f.data(), previous_f_.data());
        return part;
      },
      [](Dots& total, const Dots& part) {
        add_to(total.with_newest, part.with_newest);
        add_to(total.with_f, part.with_f);
      });
  if (has_previous_) gram_.push(dots.with_newest);
  has_previous_ = true;

  const ByAge weights = gram_.fit(dots.with_f, f_changes_.size());
  for_rows(*layout_, [&](const RowRange& rows) {
    step_changes_.add_combination(rows, -1, weights, f.data());
    rows.scale(1, f.data(), previous_correction_.data());
  });
}

}  // namespace nacre
