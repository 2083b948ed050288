#include "deck/card.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

namespace nacre::deck {
namespace {

using Use = Parameter::Use;

const Words& keyword_names() {
  static const Words names = names_of(keywords());
  return names;
}

/// The word that `typed` equals or alone begins, if any. `mark` is shown in front of it.
std::optional<std::size_t> choose(const Field& typed, const Words& words, std::string_view mark = {}) {
  const std::vector<std::size_t> found = matches(typed.text(), words);
  if (found.empty()) return {};
  if (found.size() == 1) return found.front();
  Words candidates;
  for (const std::size_t i : found) candidates.push_back(words[i]);
  typed.fail(fmt::format("{}{} is ambiguous\nIt could be short for {}.", mark, excerpt(typed.text()),
                         listed(candidates, "or")));
}

const Keyword& find_keyword(const Field& typed) {
  const auto index = choose(typed, keyword_names(), "*");
  if (!index) {
    const auto guess = nearest(typed.text(), keyword_names());
    const bool lacks_comma = typed.text().find('=') != std::string_view::npos;
    typed.fail(fmt::format("unknown keyword *{}\n{}", excerpt(typed.text()),
                           lacks_comma ? "Put a comma between the keyword and each parameter."
                           : guess     ? fmt::format("Did you mean *{}?", *guess)
                                       : "docs/deck.md lists the keywords. A comment starts with **."));
  }
  const Keyword& keyword = keywords()[*index];
  if (keyword.support == Keyword::Support::unsupported) {
    typed.fail(fmt::format(
        "*{} is not supported\n{}", keyword.name,
        keyword.remark.empty() ? "It could change the answer, so it is not passed over." : keyword.remark));
  }
  return keyword;
}

[[noreturn]] void refuse_unknown_parameter(const Keyword& keyword, const Field& typed) {
  Words usable;
  for (const Parameter& parameter : keyword.parameters) {
    if (parameter.use != Use::ignored && parameter.use != Use::unsupported) usable.push_back(parameter.name);
  }
  std::string fix = fmt::format("It takes {}.", usable.empty() ? "no parameters" : listed(usable));
  if (const auto guess = nearest(typed.text(), names_of(keyword.parameters))) {
    fix += fmt::format(" Did you mean {}?", *guess);
  } else if (is_digit(typed.text().front())) {
    fix += " Data goes on the next line, and a number takes a decimal point, not a decimal comma.";
  }
  typed.fail(fmt::format("unknown parameter {} of *{}\n{}", excerpt(typed.text()), keyword.name, fix));
}

/// Blanks do not count, so in "NAME=A NLGEOM" the name would swallow the parameter.
void refuse_swallowed_parameter(const Keyword& keyword, const Field& value) {
  if (is_quoted(value.text())) return;
  const std::string_view head = trimmed(value.text().substr(0, value.text().find('=')));
  const std::size_t gap = head.find_last_of(" \t;");
  if (gap == std::string_view::npos) return;
  const std::string word = folded(head.substr(gap + 1));
  const bool assigned = head.size() < value.text().size();
  for (const Parameter& parameter : keyword.parameters) {
    if (folded(parameter.name) != word ||
        !(assigned || parameter.use == Use::flag || parameter.use == Use::unsupported))
      continue;
    value.fail(fmt::format("a comma is missing before {}\nAdd it, or quote the value if that is part of it.",
                           parameter.name));
  }
}

/// The value, spelled as in the table if the parameter lists its values.
std::string_view checked_value(const Keyword& keyword, const Parameter& parameter, const Field& value) {
  if (parameter.use == Use::ignored) return value.text();
  if (trimmed(unquoted(value.text())).empty()) {
    if (parameter.use == Use::flag) return {};
    value.fail(
        fmt::format("parameter {0} of *{1} has no value\nWrite {0}=...", parameter.name, keyword.name));
  }
  if (parameter.values.empty() && parameter.use != Use::flag) return value.text();
  if (const auto index = choose(value, parameter.values)) return parameter.values[*index];
  value.fail(fmt::format("*{}, {}={} is not supported\n{} takes {}.", keyword.name, parameter.name,
                         excerpt(value.text()), parameter.name,
                         parameter.values.empty() ? "no value" : listed(parameter.values, "or")));
}

/// Whether the line would be a card of a step if it had its asterisk.
bool lacks_asterisk(const Line& line) {
  const std::string word = folded(first_field(line.text));
  return std::any_of(keywords().begin(), keywords().end(), [&](const Keyword& keyword) {
    return (keyword.placement == Keyword::Placement::step ||
            keyword.placement == Keyword::Placement::model_or_step) &&
           folded(keyword.name) == word;
  });
}

}  // namespace

KeywordLine::KeywordLine(const Line& line, Lexer& lexer, Sources& sources)
    : sources_(&sources),
      keyword_(&find_keyword({sources, line.place, first_field(line.text.substr(1))})),
      place_(line.place) {
  Row row(sources);
  row.split(line);
  for (std::size_t i = 1; i < row.size(); ++i) bind(row[i]);
  while (row.ends_in_comma()) {
    const std::optional<Line> next = lexer.peek_in_file();
    if (!next || !is_continued_by(*next)) break;
    static_cast<void>(lexer.next());
    row.split(*next);
    for (std::size_t i = 0; i < row.size(); ++i) bind(row[i]);
  }
  for (const Parameter& parameter : keyword_->parameters) {
    if (parameter.use != Use::required || has(parameter.name)) continue;
    fail(fmt::format("*{0} needs the parameter {1}\nAdd {1}=... to this line.", keyword_->name,
                     parameter.name));
  }
}

// After a final comma Abaqus reads more parameters and CalculiX reads data. The line itself tells which.
bool KeywordLine::is_continued_by(const Line& line) const {
  if (line.is_keyword() || keyword_->parameters.empty()) return false;
  const std::string_view field = first_field(line.text);
  if (field.find('=') < field.find('"')) return true;
  return !is_quoted(field) &&
         std::any_of(keyword_->parameters.begin(), keyword_->parameters.end(),
                     [word = folded(field)](const Parameter& known) { return folded(known.name) == word; });
}

void KeywordLine::bind(const Field& field) {
  if (field.empty()) return;
  const std::string_view text = field.text();
  const std::size_t equals = std::min(text.find('='), text.size());
  const Field name(*sources_, field.place(), equals == 0 ? text : trimmed(text.substr(0, equals)));
  const Field value(*sources_, field.place(), trimmed(text.substr(std::min(equals + 1, text.size()))));

  const auto index = choose(name, names_of(keyword_->parameters));
  if (!index) {
    if (keyword_->support == Keyword::Support::ignored) return;
    if (!keyword_->takes_any_parameter) refuse_unknown_parameter(*keyword_, name);
    sources_->notify(
        Severity::warning, field.place(),
        fmt::format("unknown parameter {} of *{} is ignored", excerpt(name.text()), keyword_->name));
    return;
  }
  const Parameter& parameter = keyword_->parameters[*index];
  if (parameter.use == Use::unsupported) {
    field.fail(
        fmt::format("parameter {} of *{} is not supported\n"
                    "It could change the answer, so it is not passed over.",
                    parameter.name, keyword_->name));
  }
  if (has(parameter.name)) field.fail(fmt::format("parameter {} is given twice", parameter.name));
  refuse_swallowed_parameter(*keyword_, value);
  if (!parameter.remark.empty()) {
    sources_->notify(
        Severity::note, field.place(),
        fmt::format("{} of *{} is ignored: {}", parameter.name, keyword_->name, parameter.remark));
  }
  values_.emplace_back(parameter.name,
                       Field(*sources_, field.place(), checked_value(*keyword_, parameter, value)));
}

bool KeywordLine::has(std::string_view parameter) const {
  return std::any_of(values_.begin(), values_.end(),
                     [&](const auto& given) { return given.first == parameter; });
}

Field KeywordLine::value(std::string_view parameter) const {
  for (const auto& [name, field] : values_) {
    if (name == parameter) return field;
  }
  return {*sources_, place_, {}};
}

CardStream::CardStream(Sources& sources, const std::filesystem::path& deck)
    : sources_(sources), lexer_(sources, deck) {}

std::optional<Line> CardStream::next_data() {
  while (!ahead_) {
    const std::optional<Line> line = lexer_.next();
    if (!line || !line->is_keyword()) return line;
    KeywordLine found(*line, lexer_, sources_);
    if (found.keyword().name == "INCLUDE") {
      open_input(found);
    } else {
      ahead_ = std::move(found);
    }
  }
  return {};
}

std::optional<KeywordLine> CardStream::next_keyword() {
  if (const std::optional<Line> line = next_data()) {
    sources_.fail(line->place,
                  fmt::format("{}\nA keyword line starts with *, and a comment with **.",
                              open_ != nullptr ? fmt::format("*{} takes no further data line", open_->name)
                                               : "this line comes before the first keyword"));
  }
  if (ahead_) open_ = &ahead_->keyword();
  return std::exchange(ahead_, std::nullopt);
}

const Row* Card::next_row() {
  const std::optional<Line> line = next_line();
  if (!line) return nullptr;
  row_.split(*line);
  return &row_;
}

const Row& Card::required_row(std::size_t fields, std::string_view layout) {
  if (next_row() == nullptr) {
    fail(fmt::format("*{} has no {}data line\nAdd a line with: {}.", keyword().name,
                     row_.size() > 0 ? "further " : "", layout));
  }
  row_.expect_at_most(fields, layout);
  return row_;
}

const Row* Card::next_row_of_words() {
  const std::optional<Line> line = next_line();
  if (!line) return nullptr;
  refuse_lost_asterisk(*line);
  row_.split(*line);
  return &row_;
}

void Card::skip_data() {
  while (const std::optional<Line> line = next_line()) refuse_lost_asterisk(*line);
}

void Card::refuse_lost_asterisk(const Line& line) const {
  if (!lacks_asterisk(line)) return;
  sources().fail(line.place,
                 fmt::format("this keyword has no asterisk, so it would be passed over as data of "
                             "*{}\nStart the line with *, or with ** to make it a comment.",
                             keyword().name));
}

}  // namespace nacre::deck
