#include <fmt/core.h>

#include "deck/limits.hpp"
#include "deck/sample.hpp"

namespace nacre {
namespace {

TEST_CASE("a refusal gives the file, the line, the cause and the fix") {
  const Folder folder;
  const std::filesystem::path file = save(folder / "wing.inp", edited("MATERIAL=STEEL", "MATERIAL=STELE"));
  CHECK(refusal_of(file) == file.string() +
                                ":22: error: *SHELL SECTION uses material \"STELE\", which is not defined\n"
                                "  22 | *SHELL SECTION, ELSET=STRIP, MATERIAL=STELE\n"
                                "  The deck defines STEEL. Did you mean STEEL?");
}

TEST_CASE("an unknown keyword or parameter") {
  check_refused({
      {"*CLOAD", "*CLAOD", 29, "unknown keyword *CLAOD", "Did you mean *CLOAD?"},
      {"*CLOAD", "* the load\n*CLOAD", 29, "unknown keyword", "A comment starts with **"},
      {"*ELASTIC", "*EL", 18, "*EL is ambiguous", "ELASTIC"},
      {"NLGEOM", "NLGOEM", 26, "unknown parameter NLGOEM of *STEP", "Did you mean NLGEOM?"},
      {"NLGEOM", "NLGEOM=MAYBE", 26, "NLGEOM=MAYBE is not supported", "YES or NO"},
      {"NLGEOM", "NLGEOM, NLGEOM=NO", 26, "NLGEOM is given twice"},
      {"NLGEOM", "INC", 26, "INC of *STEP has no value", "INC=..."},
      {", MATERIAL=STEEL", "", 22, "needs the parameter MATERIAL", "Add MATERIAL="},
      {"*CLOAD\nTIP, 3", "*BOUNDARY\nTIP, XSYM\n*CLOAD\nTIP, 3", 30, "unknown type of support",
       "Did you mean XSYMM?"},
  });
}

TEST_CASE("what would change the physics is refused") {
  check_refused({
      {"*CLOAD", "*DSLOAD", 29, "*DSLOAD is not supported", "*DLOAD"},
      {"*DYNAMIC, DIRECT", "*BUCKLE", 27, "*BUCKLE is not supported", "*STATIC"},
      {"*DENSITY", "*PLASTIC\n2e8, 0\n*DENSITY", 20, "*PLASTIC is not supported", "*ELASTIC, *DENSITY"},
      {"TYPE=S4", "TYPE=S8R", 10, "TYPE=S8R is not supported", "S4, S4R"},
      {"NSET=ALL", "SYSTEM=C", 3, "SYSTEM=C is not supported"},
      {"*ELASTIC", "*ELASTIC, TYPE=ANISOTROPIC", 18, "TYPE=ANISOTROPIC is not supported", "LAMINA"},
      {"0.3\n", "0.3, 20\n1e11, 0.3, 500\n", 20, "depend on temperature", "Keep the line"},
      {"MATERIAL=STEEL", "MATERIAL=STEEL, OFFSET=TOP", 22, "OFFSET=TOP is not supported", "SPOS"},
      {"MATERIAL=STEEL", "MATERIAL=STEEL, SYMMETRIC", 22, "this section has none", "COMPOSITE"},
      {"0.01\n", "0.01, 1\n", 23, "a single section point", "Leave the field out"},
      {"ROOT, 1, 6", "ROOT, 1, 6, 0.1", 25, "can only hold its DOF at 0", "into a step"},
      {"*CLOAD", "*CLOAD, TIME DELAY=1", 29, "this card has none", "AMPLITUDE"},
      {"DIRECT", "DIRECT=NO STOP", 27, "DIRECT=NO STOP is not supported"},
      {"DIRECT", "DIRECT, EXPLICIT", 27, "EXPLICIT of *DYNAMIC is not supported"},
      {"*STEP", "*RESTART, READ\n*STEP", 26, "READ of *RESTART is not supported"},
  });
}

TEST_CASE("a missing node, element, set or material") {
  check_refused({
      {"2, 2, 3, 6, 5", "2, 2, 3, 7, 5", 12, "element 2 uses node 7, which is not defined", "Add the node"},
      {"TIP\n3, 6", "TIP\n3, 7", 16, "*NSET uses node 7, which is not defined", "Add the node"},
      {"TIP\n3, 6", "TIP, GENERATE\n7, 9", 16, "none of them is defined"},
      {"*MATERIAL", "*ELSET, ELSET=E\n3\n*MATERIAL", 18, "*ELSET uses element 3", "Add the element"},
      {"TIP, 3", "9, 3", 30, "*CLOAD uses node 9, which is not defined", "Add the node"},
      {"ROOT, 1", "ROTO, 1", 25, "*BOUNDARY uses node set \"ROTO\"", "Did you mean ROOT?"},
      {"TIP, 3", "STRIP, 3", 30, "*CLOAD takes nodes, and \"STRIP\" is an element set", "*NSET"},
      {"TIP, 3", "EDGE, 3", 30, "*CLOAD uses node set \"EDGE\"", "defines ALL, ROOT and TIP"},
      {"TIP, 3, -10", "TIP 3 -10", 30, "the DOF is missing", "commas"},
      {"ROOT, 1, 6", "ROOT ENCASTRE", 25, "the DOF is missing", "commas"},
      {"*SHELL SECTION, ELSET=STRIP, MATERIAL=STEEL\n0.01\n", "", 11, "element 1 and 1 more have no section",
       "*SHELL SECTION"},
      {"ROOT\n1, 4", "ROOT\nTIP", 14, "before it is defined", "job.inp:15"},
      {"ELSET=STRIP, M", "ELSET=SKIN, M", 22, "element set \"SKIN\"", "defines STRIP"},
      {"*ELASTIC\n2e11, 0.3\n", "", 17, "material \"STEEL\" has no *ELASTIC", "Add it"},
      {"*CLOAD\nTIP", "*CLOAD\n", 30, "the label or set name is missing"},
  });
}

TEST_CASE("something that is defined twice") {
  check_refused({
      {"*ELEMENT", "2, 5, 5, 5\n*ELEMENT", 10, "node 2 is defined twice", "job.inp:5"},
      {"2, 2, 3, 6, 5", "1, 2, 3, 6, 5", 12, "element 1 is defined twice", "job.inp:11"},
      {"*SHELL", "*MATERIAL, NAME=Steel\n*SHELL", 22, "material \"STEEL\" is defined twice", "job.inp:17"},
      {"*SHELL", "*DENSITY\n1\n*SHELL", 22, "has *DENSITY twice", "Remove one"},
      {"*BOUNDARY", "*SHELL SECTION, ELSET=STRIP, MATERIAL=STEEL\n1\n*BOUNDARY", 24,
       "element 1 has two sections", "job.inp:22"},
      {"NSET=TIP", "NSET=\"Root\"", 15, "differs only in case or blanks", "rename"},
      {"*CLOAD", "*DYNAMIC, DIRECT\n1, 1\n*CLOAD", 29, "*DYNAMIC twice", "Remove one"},
  });
}

TEST_CASE("a crossed, degenerate or bare element") {
  check_refused({
      {"1, 1, 2, 5, 4", "1, 1, 2, 4, 5", 11, "element 1 is crossed", "as in 1, 2, 5, 4"},
      {"1, 1, 2, 5, 4", "1, 1, 2, 5, 5", 11, "element 1 is degenerate", "four different nodes"},
      {"4, 0, 0.5, 0", "4, 0, 0, 0", 11, "nodes 4 and 1 lie at the same place", "coordinates"},
      {"4, 0, 0.5, 0", "4, 0.5, 0.25, 0", 11, "lie on one line", "coordinates"},
      {"4, 0, 0.5, 0", "4, 0.6, 0.2, 0", 11, "concave at node 4", "Move that node"},
      {"1, 1, 2, 5, 4", "1, 1, 2, 5", 11, "element 1 lists 3 nodes", "four nodes"},
      {"2, 2, 3", "*ELEMENT, TYPE=S4\n2, 2, 3", 13, "element 2 has no section", "*SHELL SECTION"},
  });
}

TEST_CASE("a number that is not finite, or is no number") {
  check_refused({
      {"2, 1, 0, 0", "2, nan, 0, 0", 5, "the x coordinate is \"nan\", which is not a finite number"},
      {"-10", "-inf", 30, "not a finite number"},
      {"2e11", "2e999", 19, "not a finite number"},
      {"7800", "2D999", 21, "not a finite number"},
      {"2e11", "2e11 Pa", 19, "not a number", "without blanks or units"},
      {"-10", "−10", 30, "not a number", "typographic minus"},
      {"-10", "-10 ** newtons", 30, "not a number", "a line of its own"},
      {"2, 1, 0, 0", "2; 1; 0; 0", 5, "not a whole number", "not semicolons"},
      {"ROOT\n1, 4", "ROOT\n1\t4", 14, "not a whole number", "with commas"},
      {"2, 1, 0, 0", "2.5, 1, 0, 0", 5, "not a whole number"},
      {"2, 1, 0, 0", "0, 1, 0, 0", 5, "must be at least 1"},
      {"2, 1, 0, 0", "99999999999999999999, 1, 0, 0", 5, "64 bits"},
      {"0.001, 0.05", "0.001", 28, "the time period is missing", "length of the step"},
  });
}

TEST_CASE("a value that is not physical") {
  check_refused({
      {"2e11", "-2e11", 19, "Young's modulus of material \"STEEL\" is -200000000000, and must be positive"},
      {"0.3", "0.51", 19, "Poisson's ratio"},
      {"7800", "0", 21, "the density of material \"STEEL\" is 0, and must be positive"},
      {"0.01", "0", 23, "thickness is 0, and must be positive"},
      {"*DENSITY\n7800\n", "", 17, "no density, which a dynamic step needs", "Add *DENSITY"},
      {"0.001", "0", 28, "the time increment is 0"},
      {"DIRECT", "DIRECT, ALPHA=0.05", 27, "ALPHA is 0.05", "default of -0.05"},
      {"TIP, 3", "TIP, 7", 30, "no DOF 7", "1 to 3"},
      {"ROOT, 1, 6", "ROOT, 6, 1", 25, "below the first"},
      {"TIP\n3, 6", "TIP\n3, 7\n*NODE\n7, 5, 5", 32, "node 7, which no element uses", "node of the mesh"},
  });
}

TEST_CASE("too many increments are refused before any is taken") {
  check_refused({
      {"0.05", "0.101", 26, "needs 101 increments, and INC allows 100", "INC=101"},
      {"NLGEOM", "INC=49", 26, "needs 50 increments, and INC allows 49", "INC=50"},
      {"0.001", "1e-300", 28, "past the limit", "larger increment"},
  });
}

TEST_CASE("a comma within a number is never taken for two fields") {
  check_refused({
      {"4, 0, 0.5, 0", "4, 0, 0,5, 0", 7, "5 fields", "decimal comma"},
      {"4, 0, 0.5, 0", "4, 0,0, 0,5, 0,0", 7, "7 fields", "decimal comma"},
      {"4, 0, 0.5, 0", "4, 0, 0,5", 7, "decimal comma", "decimal point"},
      {"0.3", "0,3", 19, "decimal comma", "decimal point"},
      {"2e11", "210,000.0", 19, "thousands separator"},
      {"7800", "7,8e-9", 21, "decimal comma", "decimal point"},
      {"7800", "7,800.5", 21, "thousands separator"},
      {"0.01", "1,5", 23, "decimal comma", "decimal point"},
      {"0.001, 0.05", "0,001, 0,05", 28, "decimal comma", "decimal point"},
      {"0.001, 0.05", "0.1,1,5", 28, "decimal comma", "decimal point"},
      {"-10", "-10,5", 30, "4 fields", "decimal comma"},
      {"DIRECT", "DIRECT, ALPHA=-0,1", 27, "unknown parameter 1", "decimal comma"},
  });
}

TEST_CASE("a lost comma or asterisk loses nothing in silence") {
  check_refused({
      {"*NSET, NSET=TIP", "*NSET NSET=TIP", 15, "unknown keyword", "Put a comma"},
      {"NLGEOM", "NAME=LOAD NLGEOM", 26, "a comma is missing before NLGEOM", "Add it"},
      {"DIRECT", "DIRECT, SOLVER=PARDISO ALPHA=-0.3", 27, "a comma is missing before ALPHA", "Add it"},
      {"*STEP, ", "*STEP\n", 27, "looks like a parameter of *STEP", "Move it"},
      {"*CLOAD", "CLOAD", 29, "*DYNAMIC takes no further data line", "starts with *"},
      {"*CLOAD", "*NODE FILE\nU\nCLOAD", 31, "no asterisk", "Start the line with *"},
      {"NSET=TIP", "NSET=\"TIP", 15, "quotation mark is not closed"},
  });
}

TEST_CASE("a card out of place, or a deck that is cut short") {
  check_refused({
      {"*HEADING\n", "", 1, "before the first keyword", "a comment with **"},
      {"*BOUNDARY", "*CLOAD", 24, "*CLOAD is out of place", "after *STEP"},
      {"*BOUNDARY", "*DENSITY", 24, "*DENSITY is out of place", "follow *MATERIAL"},
      {"*CLOAD", "*NODE", 29, "*NODE is out of place", "before *STEP"},
      {"*END STEP", "*END STEP\n*BOUNDARY", 32, "*BOUNDARY is out of place", "before *END STEP"},
      {"*END STEP", "*STEP", 31, "before the last step has ended", "Add *END STEP"},
      {"*END STEP", "", 26, "no *END STEP", "complete"},
      {"*DYNAMIC, DIRECT\n0.001, 0.05\n", "", 26, "no procedure", "Add *DYNAMIC"},
      {"7800\n", "", 20, "*DENSITY has no data line", "density"},
      {strip.substr(strip.find("*ELEMENT")), "", 9, "ends without any element", "*ELEMENT"},
  });
}

TEST_CASE("a file that is missing, empty or not text") {
  const Folder folder;
  check_contains(refusal_of(folder / "none.inp"), "none.inp: error: cannot read");
  check_contains(refusal_of(folder / ""), "error: cannot read");
  check_contains(refusal(""), "job.inp: error: the deck ends without any element");
  check_contains(refusal({"\xFF\xFE*\0N\0O\0D\0E\0", 12}),
                 "job.inp:1: error: this line holds bytes that are not text");
  check_refused({
      {"*BOUNDARY", "*INCLUDE, INPUT=none.inp", 24, "\"none.inp\" is not found", "beside this file"},
      {"Steel strip", "A long title\x1B and more of it", 2, "not text", "plain text"},
  });
}

TEST_CASE("an error names the included file, and lines count alike with any line end") {
  const Folder folder;
  save(folder / "nodes.inp", "** nodes\r\n\r\n*NODE\r1, x\n");
  check_contains(refusal_of(save(folder / "job.inp", "*INCLUDE, INPUT=nodes.inp")), "nodes.inp:4: error");
}

TEST_CASE("an INCLUDE cycle") {
  const Folder folder;
  save(folder / "mesh/part.inp", "*NODE\n*INCLUDE, INPUT=../job.inp\n");
  const std::string message = refusal_of(save(folder / "job.inp", "*INCLUDE, INPUT=mesh/part.inp\n"));
  check_contains(message, "part.inp:2: error: *INCLUDE cycle: ");
  check_contains(message, "job.inp -> ");
  check_contains(message, "Remove one *INCLUDE");
}

TEST_CASE("input past a limit") {
  const std::string long_line(deck::max_line_bytes + 1, '1');
  check_refused({
      {"7800", long_line, 21, "past the limit"},
      {"TIP\n3, 6", "TIP, GENERATE\n1, 9000000000000000000", 16, "past the limit"},
  });

  const Folder folder;
  std::filesystem::resize_file(save(folder / "huge.inp", strip), deck::max_deck_bytes + 1);
  check_contains(refusal_of(folder / "huge.inp"), "past the limit");

  for (std::size_t level = 0; level <= deck::max_include_depth; ++level) {
    save(folder / fmt::format("{}.inp", level).c_str(), fmt::format("*INCLUDE, INPUT={}.inp", level + 1));
  }
  save(folder / fmt::format("{}.inp", deck::max_include_depth + 1).c_str(), strip);
  CHECK(refusal_of(folder / "1.inp") == "accepted");
  check_contains(refusal_of(folder / "0.inp"), "nested past the limit");
}

}  // namespace
}  // namespace nacre
