#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Words and numbers as decks spell them. Only ASCII has a meaning; other bytes pass through.

namespace nacre::deck {

using Words = std::vector<std::string_view>;

constexpr bool is_blank(char c) {
  return c == ' ' || c == '\t';
}

constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

constexpr bool is_control(char c) {
  return static_cast<unsigned char>(c) < ' ' && c != '\t';
}

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

constexpr bool is_quoted(std::string_view text) {
  return text.size() >= 2 && text.front() == '"' && text.back() == '"';
}

constexpr std::string_view unquoted(std::string_view text) {
  return is_quoted(text) ? text.substr(1, text.size() - 2) : text;
}

constexpr std::string_view first_field(std::string_view line) {
  return trimmed(line.substr(0, line.find(',')));
}

/// Removes the first line from `text` and returns it.
constexpr std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

[[nodiscard]] bool has_control(std::string_view text);

/// The form in which words are compared: upper case, without blanks or enclosing quotes.
[[nodiscard]] std::string folded(std::string_view text);

/// A name as the model keeps it: as typed if it is quoted, otherwise folded.
[[nodiscard]] std::string model_name(std::string_view text);

/// Safe and short enough to show in a message.
[[nodiscard]] std::string excerpt(std::string_view text);

/// Whether all of `text` is a number in range as `std::from_chars` spells it, which nearly all in a deck are.
template <class Number>
[[nodiscard]] bool read_plain(std::string_view text, Number& value) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size();
}

/// Takes E and D exponents, Fortran's "1.+6" and any number of digits. Overflow gives infinity.
[[nodiscard]] std::optional<double> to_real(std::string_view text);

/// Also takes a whole number that is written as a real, such as "12.0".
[[nodiscard]] std::optional<std::int64_t> to_integer(std::string_view text);

/// The positions of the words that `typed` stands for: the one that it equals, or all that it begins.
[[nodiscard]] std::vector<std::size_t> matches(std::string_view typed, const Words& words);

/// "A, B and C", or with another conjunction. A long list is cut.
[[nodiscard]] std::string listed(const Words& words, std::string_view conjunction = "and");

/// The word that `typed` most likely misspells, if any is close.
[[nodiscard]] std::optional<std::string_view> nearest(std::string_view typed, const Words& words);

}  // namespace nacre::deck
