#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "deck/keywords.hpp"
#include "deck/lexer.hpp"
#include "deck/row.hpp"

namespace nacre::deck {

/// A keyword line, checked against the table of keywords.
class KeywordLine {
 public:
  /// Also takes from `lexer` the lines that continue `line`.
  KeywordLine(const Line& line, Lexer& lexer, Sources& sources);

  [[nodiscard]] const Keyword& keyword() const { return *keyword_; }
  [[nodiscard]] Place place() const { return place_; }
  [[nodiscard]] bool has(std::string_view parameter) const;
  /// Empty if it is absent. One of the parameter's listed values is spelled as in the table.
  [[nodiscard]] Field value(std::string_view parameter) const;

  [[nodiscard]] Sources& sources() const { return *sources_; }
  [[noreturn]] void fail(std::string_view text) const { sources_->fail(place_, text); }

 private:
  void bind(const Field& field);
  [[nodiscard]] bool is_continued_by(const Line& line) const;

  Sources* sources_;
  const Keyword* keyword_;
  Place place_;
  std::vector<std::pair<std::string_view, Field>> values_;
};

/// The deck as a sequence of keyword lines and their data lines. *INCLUDE is resolved here, so an
/// included file may hold data lines of the card that is open.
class CardStream {
 public:
  CardStream(Sources& sources, const std::filesystem::path& deck);

  /// Fails if the card before has data lines left.
  [[nodiscard]] std::optional<KeywordLine> next_keyword();
  /// Empty at the next keyword.
  [[nodiscard]] std::optional<Line> next_data();

  /// The lines of the file that the keyword's INPUT names come next.
  void open_input(const KeywordLine& line) {
    lexer_.include(unquoted(line.value("INPUT").text()), line.place());
  }

  [[nodiscard]] Place last_place() const { return lexer_.place_in_deck(); }

 private:
  Sources& sources_;
  Lexer lexer_;
  const Keyword* open_ = nullptr;
  std::optional<KeywordLine> ahead_;
};

/// What a handler reads: one keyword line and its data lines.
class Card : public KeywordLine {
 public:
  Card(KeywordLine line, CardStream& stream)
      : KeywordLine(std::move(line)), stream_(stream), row_(sources()) {}

  /// Null after the last. Each call overwrites the row before.
  [[nodiscard]] const Row* next_row();
  /// Fails if there is none, or if it has more than `fields` fields.
  [[nodiscard]] const Row& required_row(std::size_t fields, std::string_view layout);
  /// For lines that may hold any word, and so would hide a keyword that lacks its asterisk.
  [[nodiscard]] const Row* next_row_of_words();
  /// For free text.
  [[nodiscard]] std::optional<Line> next_line() { return stream_.next_data(); }
  void skip_data();

 private:
  void refuse_lost_asterisk(const Line& line) const;

  CardStream& stream_;
  Row row_;
};

}  // namespace nacre::deck
