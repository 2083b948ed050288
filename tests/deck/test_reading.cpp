#include <fmt/core.h>

#include <utility>
#include <vector>

#include "deck/sample.hpp"

namespace nacre {
namespace {

using Labels = std::vector<Label>;

template <class Item>
Labels members(const std::vector<Set>& sets, std::string_view name, const std::vector<Item>& items) {
  Labels labels;
  for (const Set& set : sets) {
    if (set.name != name) continue;
    for (const Index member : set.members) labels.push_back(items[member].label);
  }
  return labels;
}

/// The node set S, when `cards` are added to the strip.
Labels node_set(const std::string& cards) {
  const Deck deck = read(edited("*MATERIAL", cards + "*MATERIAL"));
  return members(deck.model().node_sets, "S", deck.model().nodes);
}

Step step_of(std::string_view text) {
  return read(text).model().steps.at(0);
}

/// The deck's numbers of the DOFs that a *BOUNDARY line holds.
std::string held_by(std::string_view line) {
  std::string dofs;
  for (const Support& support : step_of(edited("ROOT, 1, 6", line)).supports)
    dofs += std::to_string(support.dof + 1);
  return dofs;
}

void check_same_model(std::string_view text) {
  CHECK(dump(read(text).model()) == dump(read(strip).model()));
}

TEST_CASE("a deck gives the model that it describes") {
  const Deck deck = read(strip);
  CHECK(deck.notices().empty());
  const Model expected{
      .title = "Steel strip",
      .nodes = {{1, {0, 0, 0}},
                {2, {1, 0, 0}},
                {3, {2, 0, 0}},
                {4, {0, 0.5, 0}},
                {5, {1, 0.5, 0}},
                {6, {2, 0.5, 0.25}}},
      .elements = {{.label = 1, .nodes = {0, 1, 4, 3}}, {.label = 2, .nodes = {1, 2, 5, 4}}},
      .materials = {{.name = "STEEL", .youngs_modulus = 2e11, .poissons_ratio = 0.3, .density = 7800}},
      .sections = {{.material = 0, .thickness = 0.01}},
      .node_sets = {{"ALL", {0, 1, 2, 3, 4, 5}}, {"ROOT", {0, 3}}, {"TIP", {2, 5}}},
      .element_sets = {{"STRIP", {0, 1}}},
      .steps = {{.nonlinear_geometry = true,
                 .increment = 0.001,
                 .period = 0.05,
                 .alpha = -0.05,
                 .supports = {{0, 0},
                              {0, 1},
                              {0, 2},
                              {0, 3},
                              {0, 4},
                              {0, 5},
                              {3, 0},
                              {3, 1},
                              {3, 2},
                              {3, 3},
                              {3, 4},
                              {3, 5}},
                 .loads = {{2, 2, -10}, {5, 2, -10}}}}};
  CHECK(dump(deck.model()) == dump(expected));
}

TEST_CASE("labels may be sparse, in any order, and used before they are defined") {
  const Deck deck = read(R"(*SHELL SECTION, ELSET=B, MATERIAL=SOFT
0.2
*SHELL SECTION, ELSET=A, MATERIAL=HARD
0.1
*NSET, NSET=S
9000000000, 7, 40
*ELEMENT, TYPE=S4, ELSET=A
800, 40, 7, 9000000000, 12
*ELEMENT, TYPE=S4, ELSET=B
3, 7, 500, 2, 9000000000
*NODE
9000000000, 1, 1
500, 2
40
12, , 1
7, 1
2, 2, 1
*MATERIAL, NAME=HARD
*ELASTIC
9
*MATERIAL, NAME=SOFT
*ELASTIC
4
)");
  const Model& model = deck.model();
  CHECK(members(model.node_sets, "S", model.nodes) == Labels{7, 40, 9'000'000'000});
  const std::array<Point, 4> square{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}};
  for (int i = 0; i < 4; ++i) CHECK(model.nodes[model.elements[0].nodes[i]].position == square[i]);
  for (const Element& element : model.elements) {
    const ShellSection& section = model.sections[element.section];
    CHECK(section.thickness == (element.label == 800 ? 0.1 : 0.2));
    CHECK(model.materials[section.material].youngs_modulus == (element.label == 800 ? 9 : 4));
    CHECK(model.materials[section.material].poissons_ratio == 0);
  }
}

TEST_CASE("sets are sorted unions of labels, ranges and earlier sets") {
  CHECK(node_set("*NSET, NSET=S\n5, 2, 5,\n1.0\n") == Labels{1, 2, 5});
  CHECK(node_set("*NSET, NSET=S, GENERATE\n2, 6, 3\n1, 2\n") == Labels{1, 2, 5});
  CHECK(node_set("*NSET, NSET=S\ntip, 2, Root\n") == Labels{1, 2, 3, 4, 6});
  CHECK(node_set("*NSET, NSET=S\n6\n*NSET, NSET=s\n1, S\n") == Labels{1, 6});
  CHECK(node_set("*NSET, NSET=S\nTIP\n*NSET, NSET=TIP\n2\n") == Labels{3, 6});
  CHECK(node_set("*NSET, NSET=\"a, b.c\"\n5\n*NSET, NSET=S\n\"a, b.c\", 1\n") == Labels{1, 5});
  CHECK(node_set("*NSET, NSET=2nd-row\n5\n*NSET, NSET=S\n2ND-ROW\n") == Labels{5});
  CHECK(node_set("*NODE\n40000000\n*NSET, NSET=S, GENERATE\n4, 45000000, 2\n") == Labels{4, 6, 40'000'000});

  const Deck deck =
      read(edited("*MATERIAL", "*ELSET, ELSET=A, GENERATE\n2, 2\n*ELSET, ELSET=TIP\nA, 1\n*MATERIAL"));
  CHECK(members(deck.model().element_sets, "TIP", deck.model().elements) == Labels{1, 2});
  CHECK(members(deck.model().node_sets, "TIP", deck.model().nodes) == Labels{3, 6});
}

TEST_CASE("supports are numbered or named") {
  for (const auto& [line, dofs] : {std::pair{"1, 2", "2"},
                                   {"1, 2, 4", "234"},
                                   {"1, 6, , 0.", "6"},
                                   {"1, 5, 6\n1, 1\n1, 5", "156"},
                                   {"1, encastre", "123456"},
                                   {"1, PINNED", "123"},
                                   {"1, XSYMM", "156"},
                                   {"1, YSYMM", "246"},
                                   {"1, ZSYMM", "345"},
                                   {"1, XASYMM", "234"},
                                   {"1, YASYMM", "135"},
                                   {"1, ZASYMM", "126"}}) {
    CHECK(held_by(line) == dofs);
  }
}

TEST_CASE("a step's supports join those of the model") {
  check_same_model(edited("*CLOAD", "*BOUNDARY\nROOT, 3, 6\n*CLOAD", edited("ROOT, 1, 6", "ROOT, PINNED")));
}

TEST_CASE("forces and moments are kept one by one, and a set counts each node once") {
  const Step step = step_of(edited("TIP, 3, -10", "3, 5, 2\n*NSET, NSET=S\n3, 3\n*CLOAD\nS, 5, 4"));
  REQUIRE(step.loads.size() == 2);
  for (const PointLoad& load : step.loads) CHECK((load.node == 2 && load.dof == 4));
  CHECK(step.loads[0].magnitude + step.loads[1].magnitude == 6);
}

TEST_CASE("a step's parameters") {
  CHECK(step_of(edited("NLGEOM", "NLGEOM=YES")).nonlinear_geometry);
  CHECK_FALSE(step_of(edited("NLGEOM", "nlgeom=no")).nonlinear_geometry);
  CHECK_FALSE(step_of(edited(", NLGEOM", "")).nonlinear_geometry);
  CHECK(step_of(edited("NLGEOM", "NAME=\"Tip load\"")).name == "Tip load");
  CHECK(step_of(edited("DIRECT", "DIRECT, ALPHA=0")).alpha == 0);
  CHECK(step_of(edited("0.05", "0.1")).increment_count() == 100);
  CHECK(step_of(edited("NLGEOM", "INC=101", edited("0.05", "0.101"))).increment_count() == 101);
  check_same_model(edited("*DYNAMIC", "A sudden load, on the tip\n*DYNAMIC"));
  check_same_model(edited("0.001, 0.05", "0.001, 0.05, 1e-8, 0.01"));
}

TEST_CASE("only the frequency of field output thins the frames") {
  for (const auto& [cards, interval] :
       {std::pair{"*OUTPUT, FREQUENCY=7", 7},
        {"*Output, field, variable=PRESELECT, frequency=7\n*Node Output\nU, RF", 7},
        {"*OUTPUT, FIELD, FREQUENCY=7\n*OUTPUT, FIELD, FREQUENCY=9", 7},
        {"*OUTPUT, HISTORY, FREQUENCY=7", 1},
        {"*NODE PRINT, NSET=TIP, FREQUENCY=7\nU", 1},
        {"*OUTPUT, FIELD, FREQUENCY=0", 50}}) {
    CHECK(step_of(edited("*END", fmt::format("{}\n*END", cards))).frame_interval == interval);
  }
}

TEST_CASE("what cannot change the answer is passed over") {
  check_same_model(
      edited("*DENSITY", "*CONDUCTIVITY\n50.\n*EXPANSION, ZERO=20\n1e-5\n*SPECIFIC HEAT\n460.\n*DENSITY"));
  check_same_model(edited("*NODE", "*PRE PRINT, ECHO=NO\n*NODE"));
  check_same_model(edited("*END", "*RESTART, WRITE, FREQUENCY=0\n*SECTION PRINT\nSOF\n*END"));
  check_same_model(edited("MATERIAL=STEEL\n0.01", "MATERIAL=STEEL,, OFFSET=0.\n0.01, 5"));
  check_same_model(edited("*ELASTIC\n2e11, 0.3", "*ELASTIC, TYPE=ISO\n2e11, 0.3, 20."));
  check_same_model(edited("5, 1, 0.5, 0", "5, 1, 0.5, , 0.0"));
  check_same_model(edited("*SHELL", "*MATERIAL, NAME=UNUSED\n*SHELL"));
}

TEST_CASE("a final comma continues a keyword line only if parameters follow") {
  check_same_model(edited("TYPE=S4, ", "TYPE=S4,\n"));
  check_same_model(edited("*STEP, ", "*STEP,\n** large rotations\n"));
  check_same_model(edited("NSET=ROOT", "NSET=ROOT,"));
  check_same_model(edited("1, 1, 2, 5, 4", "1, 1, 2,\n5, 4,"));
}

TEST_CASE("numbers are read in full") {
  for (const char* modulus : {"2D11", "+2.d+11", "2.+11", ".2E12", "200000000000.0000000000000000",
                              "0.00000000000000000000002e34"}) {
    check_same_model(edited("2e11", modulus));
  }
  check_same_model(edited("2, 1, 0, 0", "2, 1, 1e-400, 0"));
}

TEST_CASE("what deserves a word gets one notice, with its line") {
  const std::string reduced =
      edited("2, 2, 3", "*ELEMENT, TYPE=S4R, ELSET=STRIP\n2, 2, 3", edited("=S4", "=S4R"));
  check_same_model(reduced);
  check_only_notice(reduced, Severity::note, "job.inp:10: S4R is read as S4");
  check_only_notice(edited("*END", "*NODE FILE, TIME POINTS=T\nU\n*END"), Severity::note,
                    "job.inp:31: TIME POINTS of *NODE FILE is ignored");
  check_only_notice(edited("*END", "*OUTPUT, FREQUNCY=5\n*END"), Severity::warning,
                    "job.inp:31: unknown parameter FREQUNCY");
  check_only_notice(edited("*END", "*CONTROLS, PARAMETERS=FIELD\n0.1\n*END"), Severity::warning,
                    "job.inp:31: *CONTROLS is ignored");
  check_only_notice(edited("TIP\n3, 6\n", "TIP\n"), Severity::warning,
                    "job.inp:29: node set \"TIP\" is empty");
  check_only_notice(edited("TIP\n3, 6", "TIP, GENERATE\n3, 9, 3"), Severity::warning,
                    "job.inp:16: the range 3 to 9 leaves out 1");
  check_only_notice(edited(", -10", ""), Severity::warning, "job.inp:30: a *CLOAD line has no magnitude");
  check_only_notice(edited("0.001, 0.05", "0.05, 0.001"), Severity::warning,
                    "job.inp:28: the time increment");
  check_only_notice(strip.substr(0, strip.find("*STEP")), Severity::warning,
                    "job.inp:25: the deck has no *STEP");
}

TEST_CASE("a model that can be solved, but is likely a slip, gets a warning") {
  check_only_notice(edited("*NSET", "7, 5, 4, 1, 2\n*NSET"), Severity::warning,
                    "job.inp:13: element 7 has the same nodes as element 1");
  const std::string unmerged =
      edited("2, 2, 3, 6, 5", "2, 7, 3, 6, 8", edited("*ELEMENT", "7, 1, 0, 0\n8, 1, 0.5, 0\n*ELEMENT"));
  check_only_notice(unmerged, Severity::warning,
                    "job.inp:14: no chain of elements joins element 2 to element 1");
  CHECK(read(edited("2, 7, 3", "2, 2, 3", unmerged)).notices().empty());
  check_only_notice(edited("\n0.01\n", "\n10\n"), Severity::warning,
                    "job.inp:22: the shell is 10 thick, and the whole mesh only 2.08 across");
  check_only_notice(edited("5, 1, 0.5, 0", "5, 1, 0.04, 0"), Severity::warning,
                    "job.inp:12: 2 elements are badly shaped, which costs accuracy. The worst, element 2, "
                    "has edges in a ratio of 28.2");
  check_only_notice(
      edited("*NSET", "*ELEMENT, TYPE=S3, ELSET=STRIP\n3, 1, 7, 2\n*NODE\n7, 1, -0.1\n*NSET"),
      Severity::warning,
      "1 element is badly shaped, which costs accuracy. The worst, element 3, has a corner of 5.71 degrees");
  check_only_notice(edited("TIP, 3", "ROOT, 3"), Severity::warning,
                    "job.inp:30: every load acts on a fixed DOF");
  CHECK(read(edited("TIP, 3", "ALL, 3")).notices().empty());
}

TEST_CASE("an included file is found beside the file that names it, and may hold only data") {
  const Folder folder;
  save(folder / "Mesh, é/root.inp", "*NSET, NSET=ROOT\n*include, input=ends.inp\n");
  save(folder / "Mesh, é/ends.inp", "1");
  const std::string text = edited("*NSET, NSET=ROOT\n1, 4", "*INCLUDE, INPUT=\"Mesh, é\\root.inp\"\n4");
  CHECK(dump(Deck(save(folder / "job.inp", text)).model()) == dump(read(strip).model()));
}

TEST_CASE("an included file is looked for in the current folder next") {
  const Folder folder;
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(save(folder / "strip.inp", strip).parent_path());
  const std::string outcome = refusal("*INCLUDE, INPUT=strip.inp\n");
  std::filesystem::current_path(before);
  CHECK(outcome == "accepted");
}

TEST_CASE("a fault that is found later is explained with its line") {
  const Deck deck = read(strip);
  check_contains(deck.explain({ModelError::Part::element, 1, "cause\nFix."}),
                 "job.inp:12: error: cause\n  12 | 2, 2, 3, 6, 5\n  Fix.");
  check_contains(deck.explain({ModelError::Part::node, 5, "cause"}), "job.inp:9: error: cause");
  check_contains(deck.explain({ModelError::Part::section, 0, "cause"}), "job.inp:22: error: cause");
  check_contains(deck.explain({ModelError::Part::step, 0, "cause"}), "job.inp:27: error: cause");
  check_contains(deck.explain({ModelError::Part::model, 0, "cause"}), "job.inp: error: cause");
}

}  // namespace
}  // namespace nacre
