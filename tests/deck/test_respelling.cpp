#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <random>
#include <vector>

#include "deck/sample.hpp"

namespace nacre {
namespace {

std::vector<std::string> split(std::string_view text, std::string_view separator) {
  std::vector<std::string> parts;
  while (!text.empty()) {
    parts.emplace_back(text.substr(0, text.find(separator)));
    text.remove_prefix(std::min(parts.back().size() + separator.size(), text.size()));
  }
  return parts;
}

/// Writes a clean deck again, with each freedom that the lexical rules give taken at random.
class Respeller {
 public:
  explicit Respeller(unsigned seed) : random_(seed) {}

  std::filesystem::path write_deck(std::string_view clean, const Folder& folder) {
    std::vector<std::string> lines;
    for (const std::string& line : split(clean, "\n")) {
      const bool is_title = lines.size() == 1;
      lines.push_back(filler() + (is_title ? line : respelled(line)) + line_end());
    }
    // Any run of lines may go into an included file.
    const std::size_t begin = below(lines.size());
    const std::size_t end = begin + below(lines.size() - begin);
    std::string outer = pick({"", "\xEF\xBB\xBF"});
    std::string inner = pick({"", "\xEF\xBB\xBF"});
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (i == begin) outer += word("*INCLUDE, INPUT=") + pick({"A part.inp", "\"A part.inp\""}) + line_end();
      (i >= begin && i < end ? inner : outer) += lines[i];
    }
    if (below(2) == 0) outer.erase(outer.find_last_not_of("\r\n") + 1);
    save(folder / "A part.inp", inner);
    return save(folder / "job.inp", outer);
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }
  std::string pick(std::initializer_list<std::string> choices) {
    return choices.begin()[below(choices.size())];
  }
  std::string blanks() { return pick({"", "", " ", "\t", "   "}); }
  std::string line_end() { return blanks() + pick({"\n", "\r\n", "\r"}); }

  std::string filler() {
    if (below(4) != 0) return blanks();
    return pick({"", ",,,", "**", "***STEP, \"", " ** L\xE4nge, 3, 4"}) + line_end();
  }

  std::string word(std::string_view text) {
    std::string result;
    for (const char c : text) {
      if (c != ' ') result += below(2) == 0 ? static_cast<char>(std::tolower(c)) : c;
      if (c == ' ' || c == '=' || below(12) == 0) result += blanks();
    }
    return result;
  }

  /// Seventeen digits or more give a double back exactly.
  std::string real(const std::string& text) {
    const double value = std::stod(text);
    std::string fortran = fmt::format("{:+.16E}", value);
    fortran.replace(fortran.find('E'), 1, pick({"D", "d", "E", ""}));
    return pick({text, fortran, fmt::format("{:.40f}", value)});
  }

  std::string parameter(std::string text) {
    for (const std::string_view name : {"MATERIAL", "GENERATE", "NLGEOM", "ALPHA", "FREQUENCY"}) {
      if (text.starts_with(name)) text.replace(0, name.size(), name.substr(0, 3 + below(name.size())));
    }
    const std::size_t number = std::min(text.find_first_of("-0123456789"), text.size());
    return word(text.substr(0, number)) + text.substr(number);
  }

  std::string respelled(const std::string& line) {
    const bool is_keyword = line.starts_with('*');
    const std::vector<std::string> fields = split(line, ", ");
    std::string result;
    for (const std::string& field : fields) {
      const bool is_number = field.find_first_not_of("0123456789.e-") == std::string::npos;
      if (&field != fields.data()) {
        // Between two whole numbers a bare comma could be a decimal comma.
        const bool may_break = is_keyword && field.find('=') != std::string::npos;
        result += blanks() + ',' + (may_break ? pick({"", " ", ",", "\n"}) : pick({" ", "\t", "  "}));
      }
      if (is_keyword) {
        result += parameter(field);
      } else if (!is_number) {
        result += word(field);
      } else if (field.find_first_of(".e") == std::string::npos && field[0] != '-') {
        result += pick({field, '+' + field, "00" + field, field + ".0"});
      } else {
        result += real(field);
      }
    }
    return result + pick({"", "", ",", " , ,"});
  }

  std::mt19937 random_;
};

std::string full_deck() {
  std::string text =
      edited("TIP\n3, 6", "END, GENERATE\n3, 6, 3\n*NSET, NSET=TIP\nEND, 5\n*ELSET, ELSET=LAST\n2");
  text =
      edited("NLGEOM\n*DYNAMIC, DIRECT", "NAME=LOAD, NLGEOM=YES, INC=60\n*DYNAMIC, DIRECT, ALPHA=-0.1", text);
  return edited(
      "*END", "2, 5, 0.1\n*BOUNDARY\n3, YSYMM\n*OUTPUT, FIELD, FREQUENCY=5\n*NODE OUTPUT\nU, RF\n*END", text);
}

TEST_CASE("respelling a deck changes no bit of its model") {
  const std::array decks{full_deck(), edited("\n\n", "\n", edited(", , ", ", 3, ", structure()))};
  const Folder folder;
  for (unsigned seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    const std::string& clean = decks[seed % 2];
    const std::string expected = dump(read(clean).model());
    const Deck deck(Respeller(seed).write_deck(clean, folder));
    REQUIRE(dump(deck.model()) == expected);
    REQUIRE(deck.notices().empty());
  }
}

TEST_CASE("a damaged deck is read, or is refused with its line") {
  constexpr std::string_view bytes = "*,=\"\n .-+0159eDN";
  const std::array decks{full_deck(), structure()};
  const Folder folder;
  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    std::string text = decks[trial % 2];
    for (int edits = 1 + trial % 3; edits > 0; --edits) {
      const std::size_t at = random() % text.size();
      const std::size_t cut = random() % 4;
      const std::size_t copies = random() % 2;
      text.replace(at, cut, copies, bytes[random() % bytes.size()]);
    }
    const std::string outcome = refusal_of(save(folder / "job.inp", text));
    if (outcome == "accepted") continue;
    ++refused;
    check_contains(outcome, " | ");
  }
  CHECK(refused > 2000);
}

}  // namespace
}  // namespace nacre
