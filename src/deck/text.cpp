#include "deck/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>

namespace nacre::deck {
namespace {

constexpr std::size_t longest_compared = 40;

/// How many insertions, deletions, replacements and swaps of neighbours turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::array<std::array<std::size_t, longest_compared + 1>, longest_compared + 1> d{};
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        d[i][j] = i + j;
        continue;
      }
      d[i][j] =
          std::min({d[i - 1][j] + 1, d[i][j - 1] + 1, d[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        d[i][j] = std::min(d[i][j], d[i - 2][j - 2] + 1);
      }
    }
  }
  return d[a.size()][b.size()];
}

}  // namespace

bool has_control(std::string_view text) {
  // Eight bytes at a time: (w - 0x2020...) & ~w has a high bit set only if some byte of w is below 0x20.
  constexpr std::uint64_t ones = 0x0101'0101'0101'0101;
  for (std::uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    if (((word - 0x20 * ones) & ~word & 0x80 * ones) != 0) break;
  }
  return std::any_of(text.begin(), text.end(), [](char c) { return is_control(c); });
}

std::string folded(std::string_view text) {
  std::string result;
  for (const char c : unquoted(text)) {
    if (!is_blank(c)) result += c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  }
  return result;
}

std::string model_name(std::string_view text) {
  return is_quoted(text) ? std::string(unquoted(text)) : folded(text);
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 160;
  std::string result(text.substr(0, longest));
  std::replace_if(result.begin(), result.end(), is_control, '?');
  return text.size() > longest ? result + "..." : result;
}

std::optional<double> to_real(std::string_view text) {
  text = trimmed(unquoted(text));
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::string plain(text);
  const std::size_t mark = plain.find_first_of("dDeE+-", 1);
  if (mark != std::string::npos) {
    if (plain[mark] != '+' && plain[mark] != '-') {
      plain[mark] = 'e';
    } else if (plain.find('.') < mark) {
      plain.insert(mark, 1, 'e');
    }
  }
  // The wider type tells underflow, which rounds to zero, from overflow.
  if (double value = 0; read_plain(plain, value)) return value;
  if (long double wide = 0; read_plain(plain, wide)) {
    return std::abs(wide) < 1 ? static_cast<double>(wide) : std::numeric_limits<double>::infinity();
  }
  return {};
}

std::optional<std::int64_t> to_integer(std::string_view text) {
  if (std::int64_t value = 0; read_plain(text, value)) return value;
  const auto real = to_real(text);
  if (!real || !(std::abs(*real) < 0x1p53) || *real != std::trunc(*real)) return {};
  return static_cast<std::int64_t>(*real);
}

std::vector<std::size_t> matches(std::string_view typed, const Words& words) {
  const std::string key = folded(typed);
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < words.size() && !key.empty(); ++i) {
    if (!words[i].starts_with(key.front())) continue;
    const std::string word = folded(words[i]);
    if (word == key) return {i};
    if (word.starts_with(key)) found.push_back(i);
  }
  return found;
}

std::string listed(const Words& words, std::string_view conjunction) {
  constexpr std::size_t most = 10;
  std::string result;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i == most) return fmt::format("{} {} {} more", result, conjunction, words.size() - most);
    if (i > 0) result += i + 1 < words.size() ? ", " : fmt::format(" {} ", conjunction);
    result += excerpt(words[i]);
  }
  return result;
}

std::optional<std::string_view> nearest(std::string_view typed, const Words& words) {
  const std::string key = folded(typed);
  if (key.size() > longest_compared) return {};
  std::optional<std::string_view> best;
  std::size_t too_far = key.size() / 3 + 1;
  for (const std::string_view word : words) {
    const std::string other = folded(word);
    if (other.size() > longest_compared) continue;
    if (const std::size_t distance = edit_distance(key, other); distance < too_far) {
      too_far = distance;
      best = word;
    }
  }
  return best;
}

}  // namespace nacre::deck
