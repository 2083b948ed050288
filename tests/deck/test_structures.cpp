#include "deck/sample.hpp"

namespace nacre {
namespace {

using Shape = Amplitude::Shape;
using LoadType = DistributedLoad::Type;

TEST_CASE("each card of a structure lands in its place in the model") {
  const Deck deck = read(structure());
  CHECK(deck.notices().empty());
  const Ply tape{.material = 0, .thickness = 0.001, .angle_degrees = -45.5};
  const Ply cloth{.material = 1, .thickness = 0.002, .orientation = 1};
  const Variation pulse{.amplitude = 0};
  constexpr auto shaken = Support::Kind::acceleration;
  const Model expected{
      .title = "Every card that describes a structure or what drives it",
      .nodes = {{1, {0, 0, 0}, 0.02},
                {2, {1, 0, 0}, 0.02},
                {3, {2, 0, 0}, 0.015},
                {4, {0, 0.5, 0}, 0.02},
                {5, {1, 0.5, 0}, 0.02},
                {6, {2, 0.5, 0}, 0.02, Point{0, 0.1, 1}},
                {7, {3, 0, 0}, 0.02}},
      .elements = {{1, ElementType::quad4, {0, 1, 4, 3}, 0},
                   {2, ElementType::tri3, {1, 2, 5}, 1},
                   {3, ElementType::tri3, {1, 5, 4}, 1}},
      .materials = {{.name = "TAPE",
                     .density = 1600,
                     .lamina = Lamina{1.4e11, 1e10, 0.3, 5e9, 4e9, 3e9},
                     .mass_damping = 2.5,
                     .stiffness_damping = 0.001},
                    {.name = "CLOTH", .density = 1500, .lamina = Lamina{6e10, 5e10, 0.05, 4e9, 3e9, 2e9}}},
      .sections = {{.plies = {tape, cloth, cloth, tape},
                    .orientation = 0,
                    .offset = 0.5,
                    .transverse_shear = std::array{2e7, 1e7, 5e5}},
                   {.material = 1, .offset = -0.25, .has_nodal_thickness = true, .added_mass = 1.5}},
      .node_sets = {{"ALL", {0, 1, 2, 3, 4, 5, 6}}, {"ROOT", {0, 3}}},
      .element_sets = {{"SKIN", {0}}, {"TAPER", {1, 2}}, {"CARGO", {2}}},
      .initial_velocities = {{6, 0, 0.75}},
      .steps = {{.nonlinear_geometry = true,
                 .increment = 0.001,
                 .period = 0.5,
                 .supports =
                     {{0, 0}, {0, 1}, {0, 2, 9.5, shaken, pulse}, {3, 0}, {3, 1}, {3, 2, 9.5, shaken, pulse}},
                 .loads = {{.node = 2, .dof = 2, .magnitude = -10.5, .follower = true}},
                 .distributed_loads = {{.type = LoadType::gravity,
                                        .elements = {2},
                                        .magnitude = 9.81,
                                        .variation = pulse,
                                        .direction = {0, 0, -1},
                                        .masses = {0}}},
                 .automatic = AutomaticIncrements{.largest = 0.005},
                 .history = {{.interval = 2, .nodes = {0, 3}, .variables = {"RF"}}}}},
      .orientations = {{"RIB", Orientation::System::rectangular, {1, 1, 0}, {-1, 1, 0}, {0, 0, 0.5}, 2, 15.5},
                       {"HOOP", Orientation::System::cylindrical, {0, 0, -5}, {1, 0, -5}, {}, 0, 0}},
      .normals = {{1, 1, {0.1, 0, 1}}, {2, 1, {0.1, 0, 1}}},
      .masses = {{10, 6, 12.5, {}, 0.5}, {11, 2, 0, {0.4, 0.5, 0.6, 0.01, 0.02, 0.03}}},
      .springs = {{12, Spring::Kind::axial, {2, 6}, {}, 3e4},
                  {13, Spring::Kind::between_dofs, {5, 6}, {2, 1}, 2e4},
                  {14, Spring::Kind::grounded, {6}, {2}, 0, 7.5}},
      .amplitudes = {{.name = "PULSE", .points = {{0, 0}, {0.25, 1.5}, {0.5, 0}}}}};
  CHECK(dump(deck.model()) == dump(expected));
}

Model structure_with(std::string_view before, std::string_view after) {
  return read(edited(before, after, structure())).model();
}

TEST_CASE("other spellings of a structure's cards") {
  const std::string same = dump(read(structure()).model());
  CHECK(dump(structure_with("TYPE=S3,", "TYPE=S3R,")) == same);
  CHECK(dump(structure_with("TYPE=S3,", "TYPE=STRI3,")) == same);
  CHECK(dump(structure_with("DENSITY=1.5\n", "DENSITY=1.5\n, 5\n")) == same);
  CHECK(dump(structure_with("HOOP, SYSTEM=CYLINDRICAL\n0, 0, -5, 1, 0, -5\n1, 0",
                            "HOOP, SYS=CYL\n0,0,-5,1,0,-5\n,0.")) == same);
  CHECK(structure_with("OFFSET=SPOS", "OFFSET=sneg").sections[0].offset == -0.5);
  CHECK(structure_with(", SYMMETRIC", "").sections[0].plies.size() == 2);
  CHECK(structure_with("CYLINDRICAL", "SPHERICAL").orientations[1].system == Orientation::System::spherical);
  CHECK(structure_with("2e7, 1e7, 5e5", "2e7").sections[0].transverse_shear == std::array{2e7, 2e7, 0.0});
  CHECK(structure_with("6, 2, 0.5, 0, 0, 0.1, 1", "6,2,0.5,0,0,0,1").nodes[5].normal == Point{0, 0, 1});
  check_only_notice(edited("*MATERIAL", "*NODAL THICKNESS\nALL, 0.1\n*MATERIAL"), Severity::warning,
                    "job.inp:18: *NODAL THICKNESS has no effect");
}

TEST_CASE("a slip in a structure's cards is refused at its line") {
  for (const Slip& slip : std::initializer_list<Slip>{
           {"2, 2, 3, 6\n", "2, 2, 3, 6, 5\n", 14, "S3 takes 3"},
           {"2, 2, 3, 6\n", "2, 1, 2, 3\n", 14, "lie on one line"},
           {"10, 7", "3, 7", 17, "element 3 is defined twice"},
           {"ALL, 0.02\n", "", 14, "node 2 has no thickness"},
           {"3, 0.015", "3, 0,015", 32, "decimal comma"},
           {"TAPER, 2, 0.1", "TAPER, 1, 0.1", 34, "none of these shells"},
           {"2, 0.1, 0, 1", "2", 34, "points nowhere"},
           {"-1, 1, 0, 0, 0, 0.5", "2, 2, 0", 36, "lie on one line"},
           {"3, 15.5\n", "", 35, "needs a second data line"},
           {"3, 15.5", "4, 15.5", 37, "must be 1, 2 or 3"},
           {"1e10, 0.3", "1e10, 3.8", 43, "not positive definite"},
           {", 4e9, 3e9\n*DENS", "\n*DENS", 43, "G13 is missing"},
           {"ALPHA=2.5", "ALPHA=-2.5", 46, "not negative"},
           {"3e9\n2e9\n", "3e9\n", 48, "no further data line"},
           {"TAPE, -45.5", "TYPE, -45.5", 54, "material \"TYPE\""},
           {"TAPE, -45.5, OUTER", "TAPE, -45,5", 54, "decimal comma"},
           {"CLOTH, HOOP", "CLOTH, HOP", 55, "orientation \"HOP\""},
           {"0.002, , CLOTH", "0.002, CLOTH", 55, "section points is \"CLOTH\""},
           {"5e5", "5e7", 57, "not positive definite"},
           {"*MASS", "*NSET, NSET=S\n*TRANSVERSE SHEAR STIFFNESS\n1\n*MASS", 60, "out of place"},
           {"*MASS, ELSET=BOX", "*MASS, ELSET=WHEEL", 59, "takes *ROTARY INERTIA"},
           {"*MASS, ELSET=BOX, ALPHA=0.5\n12.5\n", "", 17, "element 10 has no properties"},
           {"0.01, 0.02, 0.03", "0.9", 61, "negative about some axis"},
           {"\n3e4", "\n1\n3e4", 63, "no line of DOFs"},
           {"\n3e4", "\n3e4, , 20\n2e4, , 90", 65, "takes a line of DOFs"},
           {"ELSET=LINK\n3, 2", "ELSET=LINK\n3", 66, "a DOF for each node"},
           {"7, 3, 0, 0", "7, 2, 0, 0", 21, "no line of action"},
           {"0.25, 1.5, 0.5, 0", "0.5, 1.5, 0.5, 0", 72, "must ascend"},
           {"0.25, 1.5, 0.5, 0", "0.25, 1.5, 0.5", 73, "takes pairs"},
           {"0.25, 1.5, 0.5, 0", "0,25, 1,5", 73, "decimal comma"},
           {"0, 0, 0.25, 1.5, 0.5, 0", "0;0", 73, "not semicolons"},
           {"PULSE\n0, 0, 0.25, 1.5, 0.5, 0", "PULSE, DEF=EQUAL, FIXED=1\n0,25", 73, "decimal comma"},
           {"3, 3, -10.5", "7, 4, -10.5", 84, "nothing resists it"},
           {"DLOAD, AMPLITUDE=PULSE", "DLOAD, AMPLITUDE=PLUSE", 85, "amplitude \"PLUSE\""},
           {"CARGO, GRAV, 9.81, 0, 0, -1", "CARGO, GRAV, 9.81", 86, "points nowhere"},
           {"CARGO, GRAV, 9.81", "CARGO, GRAV, 9,81", 86, "decimal comma"},
           {"CARGO, GRAV", "ROD, GRAV", 86, "acts on none"},
           {"CARGO, GRAV", "ROOT, GRAV", 86, "is a node set"},
           {"CARGO, GRAV", "CARGO, CENT", 86, "CENT is not supported"},
           {"GRAV, 9.81, 0, 0, -1", "EDNOR4, 1", 86, "element 3 has no edge 4"},
           {"GRAV, 9.81, 0, 0, -1", "HP, 1, 0, 2", 86, "must lie above"},
       }) {
    const std::string message = refusal(edited(slip.before, slip.after, structure()));
    check_contains(message, "job.inp:" + std::to_string(slip.line) + ": error");
    check_contains(message, slip.cause);
  }
}

void check_amplitude(const std::string& card, Amplitude expected) {
  expected.name = "A";
  const Deck deck = read(edited("*STEP", "*AMPLITUDE, NAME=A" + card + "\n*STEP"));
  CHECK(dump({.amplitudes = deck.model().amplitudes}) == dump({.amplitudes = {expected}}));
}

TEST_CASE("each definition of an amplitude, scaled and then shifted") {
  const std::string moved = ", SCALEX=2, SCALEY=3, SHIFTX=1, SHIFTY=0.5\n";
  check_amplitude(", TIME=TOTAL TIME, SMOOTH=0.1\n0,0,1,2\n3,0,",
                  {.points = {{0, 0}, {1, 2}, {3, 0}}, .of_total_time = true, .smoothing = 0.1});
  check_amplitude(moved + "0, 0, 1, 2", {.points = {{1, 0.5}, {3, 6.5}}});
  check_amplitude(", DEFINITION=SMOOTH STEP\n0, 0, 1, 2",
                  {.shape = Shape::smooth_step, .points = {{0, 0}, {1, 2}}});
  check_amplitude(", DEFINITION=EQUALLY SPACED, FIXED INTERVAL=0.5, BEGIN=2\n4, 5\n6",
                  {.points = {{2, 4}, {2.5, 5}, {3, 6}}});
  check_amplitude(", DEFINITION=PERIODIC" + moved + "2, 8, 0.25, 1\n1, 2, 3, 4", {.shape = Shape::periodic,
                                                                                  .points = {{3, 6}, {9, 12}},
                                                                                  .start = 1.5,
                                                                                  .offset = 3.5,
                                                                                  .circular_frequency = 4});
  check_amplitude(", DEFINITION=DECAY" + moved + "1, 2, 0.25, 4",
                  {.shape = Shape::decay, .start = 1.5, .offset = 3.5, .height = 6, .decay_time = 8});
}

TEST_CASE("INPUT names a file of data lines") {
  const Folder folder;
  save(folder / "record.csv", "0,1\r\n2,3\r\n");
  const Deck deck(save(folder / "job.inp", edited("*STEP", "*AMPLITUDE, NAME=A, INPUT=record.csv\n*STEP")));
  CHECK(dump({.amplitudes = deck.model().amplitudes}) ==
        dump({.amplitudes = {{.name = "A", .points = {{0, 1}, {2, 3}}}}}));
}

void check_load(const std::string& card, DistributedLoad expected) {
  expected.elements = {0, 1};
  const Step step = read(edited("*CLOAD\nTIP, 3, -10", "*DLOAD" + card)).model().steps.at(0);
  CHECK(dump({.steps = {{.distributed_loads = step.distributed_loads}}}) ==
        dump({.steps = {{.distributed_loads = {expected}}}}));
}

TEST_CASE("each type of distributed load") {
  check_load("\nSTRIP, P, 2", {.magnitude = 2});
  check_load("\n1, p, 2\n2, P, 2", {.magnitude = 2});
  check_load(", FOLLOWER=NO, CONSTANT RESULTANT=YES\nSTRIP, P, 2", {.magnitude = 2});
  check_load("\nSTRIP, HP, 2, 5, 3",
             {.type = LoadType::hydrostatic_pressure, .magnitude = 2, .zero_level = 5, .full_level = 3});
  check_load("\nSTRIP, VP, 2", {.type = LoadType::viscous_pressure, .magnitude = 2});
  check_load("\n, GRAV, 2, 0,0,-1", {.type = LoadType::gravity, .magnitude = 2, .direction = {0, 0, -1}});
  check_load("\nSTRIP, BX, 2", {.type = LoadType::body_force, .magnitude = 2, .direction = {1, 0, 0}});
  check_load("\nSTRIP, BY, 2", {.type = LoadType::body_force, .magnitude = 2, .direction = {0, 1, 0}});
  check_load("\nSTRIP, BZ, 2", {.type = LoadType::body_force, .magnitude = 2, .direction = {0, 0, 1}});
  check_load("\nSTRIP, CENTRIF, 2, 3, 4, 5, 6, 7, 8",
             {.type = LoadType::centrifugal, .magnitude = 2, .direction = {6, 7, 8}, .origin = {3, 4, 5}});
  check_load(", FOLLOWER=NO\nSTRIP, TRVEC, 2, 3, 4, 5",
             {.type = LoadType::traction, .magnitude = 2, .direction = {3, 4, 5}, .follower = false});
  check_load(
      ", FOLLOWER=NO, CONSTANT RESULTANT=YES\nSTRIP, TRSHR, 2, 3",
      {.type = LoadType::shear_traction, .magnitude = 2, .direction = {3, 0, 0}, .constant_resultant = true});
  check_load(", FOLLOWER=NO\nSTRIP, EDLD1, 2, 0, 3",
             {.type = LoadType::edge_traction, .magnitude = 2, .direction = {0, 3, 0}, .follower = false});
  check_load("\nSTRIP, EDNOR2, 2", {.type = LoadType::edge_normal, .magnitude = 2, .edge = 1});
  check_load("\nSTRIP, EDSHR3, 2", {.type = LoadType::edge_shear, .magnitude = 2, .edge = 2});
  check_load("\nSTRIP, EDTRA4, 2", {.type = LoadType::edge_transverse, .magnitude = -2, .edge = 3});
  check_load("\nSTRIP, EDMOM1, 2", {.type = LoadType::edge_moment, .magnitude = 2});
}

void check_velocities(const std::string& card, const std::vector<InitialVelocity>& expected) {
  const Deck deck = read(edited("*STEP", "*INITIAL CONDITIONS, TYPE=" + card + "\n*STEP"));
  CHECK(dump({.initial_velocities = deck.model().initial_velocities}) ==
        dump({.initial_velocities = expected}));
}

TEST_CASE("initial velocities leave fixed DOFs at rest, and a later line replaces an earlier") {
  check_velocities("VELOCITY\nALL, 3, 2\nTIP, 3, 5\n2, 3, 0", {{2, 2, 5}, {4, 2, 2}, {5, 2, 5}});
  // Node 6 lies at (2, 0.5, 0.25), and the axis runs along z through (1, 0).
  check_velocities("ROTATING VELOCITY\n6, 4, 0, 0, 7\n1, 0, 0, 1, 0, 3",
                   {{5, 0, -2}, {5, 1, 4}, {5, 2, 7}, {5, 5, 4}});
  check_only_notice(edited("*STEP", "*INITIAL CONDITIONS, TYPE=VELOCITY\nROOT, 1, 2\n*STEP"),
                    Severity::warning, "job.inp:27: an initial velocity has no effect");
}

}  // namespace
}  // namespace nacre
