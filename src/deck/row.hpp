#pragma once

#include <cstdint>
#include <string_view>

#include "deck/lexer.hpp"
#include "deck/sources.hpp"
#include "deck/text.hpp"

namespace nacre::deck {

/// One field or parameter value. `what` names it in messages, as in "the thickness".
class Field {
 public:
  Field(const Sources& sources, Place place, std::string_view text)
      : sources_(&sources), place_(place), text_(text) {}

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] Place place() const { return place_; }
  [[nodiscard]] bool empty() const { return text_.empty(); }

  /// Whether it stands for a label where a set's name could stand too.
  [[nodiscard]] bool is_number() const;

  /// These fail unless the field holds a finite number of the kind.
  [[nodiscard]] double real(std::string_view what) const;
  [[nodiscard]] double real_or_zero(std::string_view what) const { return empty() ? 0 : real(what); }
  [[nodiscard]] std::int64_t integer(std::string_view what, std::int64_t least) const;
  [[nodiscard]] Label label(std::string_view what) const { return integer(what, 1); }

  [[noreturn]] void fail(std::string_view text) const { sources_->fail(place_, text); }

 private:
  [[noreturn]] void refuse(std::string_view what, std::string_view expected) const;

  const Sources* sources_;
  Place place_;
  std::string_view text_;
};

/// The comma-separated fields of a line. Blank fields at its end are dropped.
class Row {
 public:
  explicit Row(const Sources& sources) : sources_(&sources) {}

  void split(const Line& line);

  [[nodiscard]] std::size_t size() const { return fields_.size(); }
  [[nodiscard]] Place place() const { return line_.place; }
  [[nodiscard]] bool ends_in_comma() const { return line_.text.ends_with(','); }

  /// Empty past the last field.
  [[nodiscard]] Field operator[](std::size_t i) const {
    return {*sources_, line_.place, i < size() ? fields_[i] : std::string_view{}};
  }

  /// Refuses further fields. `layout` says what the line should hold.
  void expect_at_most(std::size_t count, std::string_view layout) const;

  /// Whether fields i and i + 1 look like the halves of one number, as in "0,3" or "7,850.5".
  [[nodiscard]] bool splits_number(std::size_t i) const;
  [[nodiscard]] bool splits_any_number() const;
  /// Refuses fields i and i + 1 if they do: for fields where the line would make sense either way.
  void refuse_split_number(std::size_t i) const;
  /// Refuses any two fields that do, if other commas of the line have a blank after them.
  void refuse_unspaced_comma() const;
  /// Whether a blank follows some comma, so that a comma without one stands out.
  [[nodiscard]] bool is_spaced() const;

  [[noreturn]] void fail(std::string_view text) const { sources_->fail(line_.place, text); }

 private:
  const Sources* sources_;
  Line line_;
  Words fields_;
};

}  // namespace nacre::deck
