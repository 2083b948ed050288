#pragma once

#include <doctest/doctest.h>

#include <initializer_list>
#include <string>
#include <string_view>

#include "folder.hpp"
#include "nacre/deck/deck.hpp"

namespace nacre {

/// Two elements. The tests name its lines by number:
///
///    3 *NODE      10 *ELEMENT    13 *NSET ROOT    15 *NSET TIP    17 *MATERIAL    18 *ELASTIC    20 *DENSITY
///   22 *SHELL SECTION    24 *BOUNDARY    26 *STEP    27 *DYNAMIC    29 *CLOAD    31 *END STEP
inline constexpr std::string_view strip = R"(*HEADING
Steel strip
*NODE, NSET=ALL
1, 0, 0, 0
2, 1, 0, 0
3, 2, 0, 0
4, 0, 0.5, 0
5, 1, 0.5, 0
6, 2, 0.5, 0.25
*ELEMENT, TYPE=S4, ELSET=STRIP
1, 1, 2, 5, 4
2, 2, 3, 6, 5
*NSET, NSET=ROOT
1, 4
*NSET, NSET=TIP
3, 6
*MATERIAL, NAME=STEEL
*ELASTIC
2e11, 0.3
*DENSITY
7800
*SHELL SECTION, ELSET=STRIP, MATERIAL=STEEL
0.01
*BOUNDARY
ROOT, 1, 6
*STEP, NLGEOM
*DYNAMIC, DIRECT
0.001, 0.05
*CLOAD
TIP, 3, -10
*END STEP
)";

/// `text` with the first `before` replaced by `after`.
inline std::string edited(std::string_view before, std::string_view after, std::string_view text = strip) {
  const std::size_t at = text.find(before);
  REQUIRE(at != std::string_view::npos);
  return std::string(text).replace(at, before.size(), after);
}

inline Deck read(std::string_view text) {
  const Folder folder;
  return Deck(save(folder / "job.inp", text));
}

/// The message with which the file is refused.
inline std::string refusal_of(const std::filesystem::path& file) {
  try {
    const Deck deck(file);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

inline std::string refusal(std::string_view text) {
  const Folder folder;
  return refusal_of(save(folder / "job.inp", text));
}

inline void check_contains(const std::string& text, std::string_view part) {
  CHECK_MESSAGE(text.find(part) != std::string::npos, "\"", std::string(part), "\" is not in: ", text);
}

/// An edit of the strip, and what its refusal must say.
struct Slip {
  std::string_view before;
  std::string_view after;
  int line;
  std::string_view cause;
  std::string_view fix{};
};

void check_refused(std::initializer_list<Slip> slips);
void check_only_notice(std::string_view text, Severity severity, std::string_view part);

/// A deck with every card that describes a structure.
inline std::string structure() {
  return read_file(NACRE_SOURCE_DIR "/tests/deck/structure.inp");
}

/// The model as text, with each number exact.
std::string dump(const Model& model);

}  // namespace nacre
