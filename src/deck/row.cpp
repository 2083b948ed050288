#include "deck/row.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>

namespace nacre::deck {
namespace {

constexpr std::size_t none = std::string_view::npos;

bool is_digits(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), [](char c) { return is_digit(c); });
}

bool is_plain_integer(std::string_view text) {
  return is_digits(text.starts_with('-') || text.starts_with('+') ? text.substr(1) : text);
}

/// The likely reason why `text` is not a number, on a line of its own.
std::string_view number_hint(std::string_view text) {
  if (std::any_of(text.begin(), text.end(), [](char c) { return static_cast<unsigned char>(c) > 127; })) {
    return "\nIt holds a character that is not ASCII, such as a typographic minus or a no-break space.";
  }
  if (text.find(',') != none) return "\nWrite a decimal point, not a decimal comma.";
  if (text.find_first_of("#!$") != none || text.find("**") != none) {
    return "\nA comment needs a line of its own that starts with **.";
  }
  if (text.find(';') != none) {
    return "\nSeparate fields with commas, not semicolons, and write decimal points.";
  }
  if (text.find_first_of(" \t") != none && to_real(text.substr(0, text.find_first_of(" \t")))) {
    return "\nSeparate fields with commas, and write numbers without blanks or units.";
  }
  return {};
}

}  // namespace

bool Field::is_number() const {
  return is_plain_integer(text_) || (!is_quoted(text_) && text_.find('.') != none && to_real(text_));
}

void Field::refuse(std::string_view what, std::string_view expected) const {
  if (empty()) fail(fmt::format("{} is missing", what));
  fail(fmt::format("{} is \"{}\", which is not {}{}", what, excerpt(unquoted(text_)), expected,
                   number_hint(text_)));
}

double Field::real(std::string_view what) const {
  if (double plain = 0; read_plain(text_, plain) && std::isfinite(plain)) return plain;
  const auto value = to_real(text_);
  if (!value) refuse(what, "a number");
  if (!std::isfinite(*value)) refuse(what, "a finite number within the range of double precision");
  return *value;
}

std::int64_t Field::integer(std::string_view what, std::int64_t least) const {
  if (std::int64_t plain = 0; read_plain(text_, plain) && plain >= least) return plain;
  const auto value = to_integer(text_);
  if (!value) refuse(what, is_plain_integer(text_) ? "within the range of 64 bits" : "a whole number");
  if (*value < least) fail(fmt::format("{} is {}, and must be at least {}", what, *value, least));
  return *value;
}

void Row::split(const Line& line) {
  line_ = line;
  fields_.clear();
  const std::string_view text = line.text;
  for (std::size_t start = 0, quote = text.find('"'); start <= text.size();) {
    std::size_t end = std::min(text.find(',', start), text.size());
    while (quote < end) {  // commas between quotes separate nothing
      const std::size_t closing = text.find('"', quote + 1);
      if (closing == none) fail("a quotation mark is not closed");
      if (closing > end) end = std::min(text.find(',', closing), text.size());
      quote = text.find('"', closing + 1);
    }
    fields_.push_back(trimmed(text.substr(start, end - start)));
    start = end + 1;
  }
  while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
}

void Row::expect_at_most(std::size_t count, std::string_view layout) const {
  if (size() <= count) return;
  fail(fmt::format("this line has {} fields, and takes at most {}: {}{}", size(), count, layout,
                   splits_any_number()
                       ? "\nA decimal comma or thousands separator splits a number in two. Write 1000.5."
                       : ""));
}

bool Row::splits_number(std::size_t i) const {
  if (i + 1 >= size()) return false;
  const std::string_view left = fields_[i];
  const std::string_view right = fields_[i + 1];
  if (!is_plain_integer(left) || right.data() != left.data() + left.size() + 1) return false;
  const std::size_t point = right.find('.');
  return is_digits(right.substr(0, point == none ? 1 : point)) && (point == none || point == 3);
}

bool Row::splits_any_number() const {
  for (std::size_t i = 0; i < size(); ++i) {
    if (splits_number(i)) return true;
  }
  return false;
}

void Row::refuse_split_number(std::size_t i) const {
  if (!splits_number(i)) return;
  fail(fmt::format(
      "\"{0},{1}\" may be two fields, or one number with a decimal comma or thousands separator\n"
      "Write \"{0}, {1}\" for two fields. Write one number with a decimal point and no thousands separator.",
      excerpt(fields_[i]), excerpt(fields_[i + 1])));
}

void Row::refuse_unspaced_comma() const {
  if (!is_spaced()) return;
  for (std::size_t i = 0; i < size(); ++i) {
    // "0,0,1" is how a direction is often typed.
    const std::string_view right = (*this)[i + 1].text();
    const bool is_component =
        (fields_[i] == "0" || fields_[i] == "1" || fields_[i] == "-1") && (right == "0" || right == "1");
    if (!is_component) refuse_split_number(i);
  }
}

bool Row::is_spaced() const {
  return line_.text.find(", ") != none || line_.text.find(",\t") != none;
}

}  // namespace nacre::deck
