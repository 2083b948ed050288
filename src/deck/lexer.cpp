#include "deck/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "deck/limits.hpp"
#include "deck/text.hpp"

namespace nacre::deck {

namespace fs = std::filesystem;

Lexer::Lexer(Sources& sources, const fs::path& deck) : sources_(sources) {
  open(sources_.load(deck));
}

void Lexer::open(Index file) {
  if (sources_.text(file).starts_with("\x89HDF")) {
    sources_.fail({.file = file, .line = 0},
                  "this is an HDF5 file, not a deck\nTo see a result file, use nacre inspect.");
  }
  open_.push_back({.place = {.file = file, .line = 0}, .rest = sources_.text(file)});
}

std::optional<Line> Lexer::advance(Cursor& cursor) const {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  while (!cursor.rest.empty()) {
    std::string_view text = take_line(cursor.rest);
    ++cursor.place.line;
    const bool too_long = text.size() > max_line_bytes;
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    text = trimmed(text);

    const bool comment = text.starts_with("**");
    if (!comment && has_control(text)) {
      sources_.fail(cursor.place,
                    "this line holds bytes that are not text: the file is binary, compressed or UTF-16\n"
                    "Save the deck as plain text, in ASCII or UTF-8.");
    }
    if (too_long) {
      sources_.fail(cursor.place, fmt::format("this line is past the limit of {} bytes\n"
                                              "Spread its data over several lines.",
                                              max_line_bytes));
    }
    // A spreadsheet saves an empty row as commas.
    const bool empty = std::all_of(text.begin(), text.end(), [](char c) { return c == ',' || is_blank(c); });
    if (!comment && !empty) return Line{.place = cursor.place, .text = text};
  }
  return {};
}

std::optional<Line> Lexer::next() {
  while (true) {
    const std::optional<Line> line = advance(open_.back());
    if (line || open_.size() == 1) return line;
    open_.pop_back();
  }
}

std::optional<Line> Lexer::peek_in_file() const {
  Cursor cursor = open_.back();
  return advance(cursor);
}

void Lexer::include(std::string_view name, Place named_at) {
  std::string portable(name);
  std::replace(portable.begin(), portable.end(), '\\', '/');
  const fs::path beside = sources_.path(named_at.file).parent_path() / portable;

  std::error_code unreachable;  // such a file counts as missing
  const fs::path path = fs::exists(beside, unreachable) ? beside : fs::path(portable);
  if (!fs::exists(path, unreachable)) {
    sources_.fail(named_at, fmt::format("the included file \"{}\" is not found\n"
                                        "It is looked for beside this file, then in the current folder. "
                                        "Letter case matters.",
                                        excerpt(name)));
  }

  std::string cycle;
  for (const Cursor& cursor : open_) {
    const fs::path& outer = sources_.path(cursor.place.file);
    if (!cycle.empty() || fs::equivalent(outer, path, unreachable)) cycle += outer.string() + " -> ";
  }
  if (!cycle.empty()) {
    sources_.fail(named_at,
                  fmt::format("*INCLUDE cycle: {}{}\nA file cannot include itself. Remove one *INCLUDE.",
                              cycle, path.string()));
  }
  if (open_.size() > max_include_depth) {
    sources_.fail(named_at, fmt::format("*INCLUDE is nested past the limit of {} levels", max_include_depth));
  }
  open(sources_.load(path, named_at));
}

}  // namespace nacre::deck
