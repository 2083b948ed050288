#include "deck/sample.hpp"

namespace nacre {
namespace {

/// The strip with its second element the other way round.
std::string flipped() {
  return edited("2, 2, 3, 6, 5", "2, 5, 6, 3, 2");
}

std::string with_loads(const std::string& lines, std::string_view text) {
  return edited("*END STEP", "*DLOAD\n" + lines + "\n*END STEP", text);
}

/// Each element has a section of its own, which ends in these words. The material C has fibres.
std::string with_sections(const std::string& first, const std::string& second, std::string_view text) {
  return edited("*SHELL SECTION, ELSET=STRIP, MATERIAL=STEEL\n0.01",
                "*MATERIAL, NAME=C\n*ELASTIC, TYPE=LAMINA\n1e11, 1e10, 0.3, 5e9, 5e9, 3e9\n*DENSITY\n1500\n"
                "*ELSET, ELSET=A\n1\n*ELSET, ELSET=B\n2\n*SHELL SECTION, ELSET=A, " +
                    first + "\n*SHELL SECTION, ELSET=B, " + second,
                text);
}

bool is_quiet(std::string_view text) {
  return read(text).notices().empty();
}

TEST_CASE("neighbours of opposite sense get a warning if a pressure pushes them apart") {
  for (const char* lines : {"STRIP, P, 3", "STRIP, HP, 3, 1, 0", "1, P, -3\n2, P, -4"}) {
    check_only_notice(
        with_loads(lines, flipped()), Severity::warning,
        "job.inp:12: the neighbouring elements 1 and 2 have opposite normals, so their pressure "
        "pushes them opposite ways. List");
    CHECK(is_quiet(with_loads(lines, strip)));
  }
  CHECK(is_quiet(flipped()));
  for (const char* lines :
       {"1, P, 3", "1, P, 3\n2, P, -3", "STRIP, P, 3\n2, P, -6", "STRIP, VP, 3", "STRIP, BZ, 3"})
    CHECK_MESSAGE(is_quiet(with_loads(lines, flipped())), lines);
  const std::string later = "*STEP\n*STATIC\n*DLOAD, OP=NEW\n";
  CHECK(is_quiet(with_loads("1, P, 3", flipped()) + later + "2, P, 3\n*END STEP\n"));
  CHECK(!is_quiet(flipped() + later + "STRIP, P, 3\n*END STEP\n"));
}

TEST_CASE("neighbours of opposite sense get a warning if their section has sides") {
  const std::string above = "MATERIAL=STEEL, OFFSET=0.5\n0.01", below = "MATERIAL=STEEL, OFFSET=-0.5\n0.01";
  check_only_notice(with_sections(above, above, flipped()), Severity::warning, "so their offset puts them");
  CHECK(is_quiet(with_sections(above, below, flipped())));
  CHECK(is_quiet(with_sections(above, above, strip)));

  const auto layup = [](std::initializer_list<const char*> plies) {
    std::string text = "COMPOSITE";
    for (const char* ply : plies) text.append("\n0.001, , ").append(ply);
    return text;
  };
  const std::string crossed = layup({"C, 0", "C, 90"});
  for (const std::string& sided : {crossed, layup({"C, 30"}), layup({"C, 0", "STEEL, 0"})})
    check_only_notice(with_sections(sided, sided, flipped()), Severity::warning,
                      "so the layup of one is turned over");
  for (const std::string& even :
       {layup({"C, 90", "C, 0", "C, 90"}), layup({"C, 45", "C, -45"}), layup({"STEEL, 30"})})
    CHECK_MESSAGE(is_quiet(with_sections(even, even, flipped())), even);
  CHECK(is_quiet(with_sections(crossed, layup({"C, 90", "C, 0"}), flipped())));
}

TEST_CASE("at a junction, only the elements that continue one surface must agree in sense") {
  for (const std::string web : {"3, 2, 5, 8, 7", "3, 5, 2, 7, 8"}) {
    const auto tee = [&](std::string_view text) {
      return with_loads("STRIP, P, 3",
                        edited("*NSET", web + "\n*NODE\n7, 1, 0, -1\n8, 1, 0.5, -1\n*NSET", text));
    };
    CHECK(is_quiet(tee(strip)));
    check_only_notice(
        tee(flipped()), Severity::warning,
        "elements 1 and 2 have opposite normals, so their pressure pushes them opposite ways. List");
  }
}

TEST_CASE("opposite senses are counted, also on triangles and across folds, but not on twins") {
  const std::string flap = "*ELEMENT, TYPE=S3, ELSET=STRIP\n3, 1, 2, 7\n*NODE\n7, 0.5, 0, 1\n*NSET";
  check_only_notice(with_loads("STRIP, P, 3", edited("*NSET", flap, flipped())), Severity::warning,
                    "(the first of 2 such pairs)");
  check_only_notice(with_loads("STRIP, P, 3", edited("*NSET", "7, 5, 4, 1, 2\n*NSET")), Severity::warning,
                    "has the same nodes");
}

}  // namespace
}  // namespace nacre
