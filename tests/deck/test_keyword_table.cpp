#include <fmt/core.h>

#include <array>
#include <nlohmann/json.hpp>

#include "deck/keywords.hpp"
#include "deck/sample.hpp"

namespace nacre::deck {
namespace {

using nlohmann::json;

const std::filesystem::path project = NACRE_SOURCE_DIR;

json entry_for(const Keyword& keyword) {
  constexpr std::array supports{"read", "ignored", "unsupported"};
  constexpr std::array placements{"model", "material", "section", "step", "model or step", "anywhere"};
  constexpr std::array uses{"required", "optional", "flag", "ignored", "unsupported"};
  json entry{{"support", supports.at(static_cast<std::size_t>(keyword.support))}};
  if (keyword.support == Keyword::Support::read) {
    entry["placement"] = placements.at(static_cast<std::size_t>(keyword.placement));
  }
  for (const Parameter& parameter : keyword.parameters) {
    json& item = entry["parameters"][std::string(parameter.name)];
    item["use"] = uses.at(static_cast<std::size_t>(parameter.use));
    if (!parameter.values.empty()) item["values"] = parameter.values;
  }
  return entry;
}

TEST_CASE("schemas/keywords.json lists what the reader's table holds") {
  json listed = json::parse(read_file(project / "schemas/keywords.json")).at("keywords");
  CHECK(listed.size() == keywords().size());
  for (const Keyword& keyword : keywords()) {
    const std::string name(keyword.name);
    CAPTURE(name);
    json& entry = listed[name];
    if (keyword.support == Keyword::Support::read) CHECK((entry.is_object() && entry.erase("data") == 1));
    CHECK(entry.dump() == entry_for(keyword).dump());
  }
}

TEST_CASE("the manual has a row for each keyword that is read, with its parameters") {
  const std::string manual = read_file(project / "docs/deck.md");
  for (const Keyword& keyword : keywords()) {
    if (keyword.support != Keyword::Support::read) continue;
    const std::size_t at = manual.find(fmt::format("\n| `*{}` |", keyword.name));
    REQUIRE_MESSAGE(at != std::string::npos, std::string(keyword.name));
    const std::string row = manual.substr(at, manual.find('\n', at + 1) - at);
    for (const Parameter& parameter : keyword.parameters) {
      if (parameter.use == Parameter::Use::ignored || parameter.use == Parameter::Use::unsupported) continue;
      check_contains(row, parameter.name);
    }
  }
}

TEST_CASE("the manual's example is a sound deck") {
  const std::string manual = read_file(project / "docs/deck.md");
  const std::size_t begin = manual.find("*NODE");
  const Deck deck = read(manual.substr(begin, manual.find("```", begin) - begin));
  CHECK(deck.notices().empty());
}

TEST_CASE("each keyword and parameter that the table calls unsupported is refused") {
  for (const Keyword& keyword : keywords()) {
    if (keyword.support == Keyword::Support::unsupported) {
      check_contains(refusal(fmt::format("*{}", keyword.name)),
                     fmt::format("*{} is not supported", keyword.name));
    }
    for (const Parameter& parameter : keyword.parameters) {
      if (parameter.use != Parameter::Use::unsupported) continue;
      check_contains(refusal(fmt::format("*{}, {}", keyword.name, parameter.name)),
                     fmt::format("{} of *{} is not supported", parameter.name, keyword.name));
    }
  }
}

}  // namespace
}  // namespace nacre::deck
