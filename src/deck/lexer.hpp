#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "deck/sources.hpp"

namespace nacre::deck {

/// A keyword or data line, without the blanks around it.
struct Line {
  Place place{};
  std::string_view text{};

  [[nodiscard]] bool is_keyword() const { return text.starts_with('*'); }
};

/// Gives the lines of a deck and of the files that it includes, less comments and empty lines.
class Lexer {
 public:
  Lexer(Sources& sources, const std::filesystem::path& deck);

  [[nodiscard]] std::optional<Line> next();

  /// What `next` will give, unless the present file ends first.
  [[nodiscard]] std::optional<Line> peek_in_file() const;

  /// Goes on in the named file, and comes back at its end.
  void include(std::string_view name, Place named_at);

  /// The line of the deck itself that was read last.
  [[nodiscard]] Place place_in_deck() const { return open_.front().place; }

 private:
  struct Cursor {
    Place place{};
    std::string_view rest{};
  };

  [[nodiscard]] std::optional<Line> advance(Cursor& cursor) const;
  void open(Index file);

  Sources& sources_;
  std::vector<Cursor> open_;
};

}  // namespace nacre::deck
