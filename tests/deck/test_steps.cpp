#include <fmt/core.h>

#include <random>

#include "deck/sample.hpp"

namespace nacre {
namespace {

/// The strip with these steps, each without its *STEP and *END STEP. Amplitude 0 is A, of step time, and 1 is
/// T, of total time; both are 2 t. Amplitude 2 replaces a magnitude by 7.
std::string strip_with(const std::vector<std::string>& steps) {
  std::string text(strip.substr(0, strip.find("*STEP")));
  text +=
      "*AMPLITUDE, NAME=A\n0, 0, 10, 20\n*AMPLITUDE, NAME=T, TIME=TOTAL TIME\n0, 0, 10, 20\n"
      "*AMPLITUDE, NAME=SEVEN, VALUE=ABSOLUTE\n0, 7\n";
  for (const std::string& step : steps)
    text += fmt::format("*STEP{}{}\n*END STEP\n", step[0] == ',' ? "" : "\n", step);
  return text;
}

Step last_of(const std::vector<std::string>& steps) {
  return read(strip_with(steps)).model().steps.back();
}

std::string told(double magnitude, const Variation& variation) {
  if (variation.amplitude) return fmt::format("{} x a{}; ", magnitude, *variation.amplitude);
  return variation.ramp_from ? fmt::format("{} to {}; ", *variation.ramp_from, magnitude)
                             : fmt::format("{}; ", magnitude);
}

/// The loads of the last step.
std::string loads(const std::vector<std::string>& steps) {
  const Step step = last_of(steps);
  std::string text;
  for (const PointLoad& load : step.loads) text += told(load.magnitude, load.variation);
  for (const DistributedLoad& load : step.distributed_loads) text += told(load.magnitude, load.variation);
  return text;
}

/// The supports of node 3 in the last step.
std::string supports(const std::vector<std::string>& steps) {
  constexpr std::array kinds{"U", "V", "A", "here"};
  std::string text;
  for (const Support& support : last_of(steps).supports) {
    if (support.node != 2) continue;
    text += fmt::format("{}{} {}", kinds[static_cast<int>(support.kind)], support.dof + 1,
                        told(support.value, support.variation));
  }
  return text;
}

const std::string slow = "*STATIC\n", fast = "*DYNAMIC\n0.1, 2\n", modes = "*FREQUENCY\n3\n";
const std::string gentle = "*DYNAMIC, APPLICATION=QUASI-STATIC\n0.1, 2\n";
const std::string pull = "*CLOAD\n3, 1, 5\n";

TEST_CASE("a load ramps in statics and acts at once in dynamics, unless the step says otherwise") {
  CHECK(loads({slow + pull}) == "0 to 5; ");
  CHECK(loads({fast + pull}) == "5; ");
  CHECK(loads({gentle + pull}) == "0 to 5; ");
  CHECK(loads({", AMPLITUDE=STEP\n" + slow + pull}) == "5; ");
  CHECK(loads({", AMPLITUDE=RAMP\n" + fast + pull}) == "0 to 5; ");
}

TEST_CASE("a load stays, or is replaced, or is removed") {
  CHECK(loads({slow + pull, slow}) == "5; ");
  CHECK(loads({slow + pull, slow + pull}) == "5; ");
  CHECK(loads({slow + pull, slow + "*CLOAD\n3, 1, 8"}) == "5 to 8; ");
  CHECK(loads({slow + pull + pull, slow + "*CLOAD\n3, 1, 8\n3, 1, 1"}) == "10 to 8; 0 to 1; ");
  CHECK(loads({slow + pull, fast + "*CLOAD\n3, 1, 8"}) == "8; ");
  CHECK(loads({slow + pull, slow + "*CLOAD\n3, 2, 8"}) == "5; 0 to 8; ");
  CHECK(loads({slow + pull, slow + "*CLOAD\nTIP, 1, 8"}) == "5; 0 to 8; 0 to 8; ");
  CHECK(loads({slow + "*CLOAD\nTIP, 1, 5", slow + "*CLOAD\ntip, 1, 8"}) == "5 to 8; 5 to 8; ");
  CHECK(loads({slow + pull, slow + "*CLOAD, OP=NEW"}) == "5 to 0; ");
  CHECK(loads({slow + pull, slow + "*CLOAD, OP=NEW\n*CLOAD\n3, 1, 8"}) == "5 to 8; ");
  CHECK(loads({slow + pull, slow + "*CLOAD, OP=NEW", slow}).empty());
  CHECK(loads({slow + pull, fast + "*CLOAD, OP=NEW"}).empty());
  CHECK(loads({slow + pull + "*DLOAD\n1, P, 3", fast + "*DLOAD, OP=NEW"}) == "5; ");
  CHECK(loads({slow + "*DLOAD\n1, EDTRA1, 3", slow + "*DLOAD\n1, EDTRA2, 1\n1, EDTRA1, 4"}) ==
        "0 to -1; -3 to -4; ");
  CHECK(loads({slow + "*DLOAD\n1, GRAV, 3, 1", slow + "*DLOAD\n1, GRAV, 4, 0, 1"}) == "3 to 0; 0 to 4; ");
}

TEST_CASE("an amplitude of step time freezes, and one of total time goes on") {
  const auto by = [](const std::string& name) { return fast + "*CLOAD, AMPLITUDE=" + name + "\n3, 1, 5"; };
  CHECK(loads({slow + pull, slow + "*CLOAD, AMPLITUDE=A\n3, 1, 8"}) == "8 x a0; ");
  CHECK(loads({slow, by("A"), slow}) == "20; ");
  CHECK(loads({slow, by("T"), slow}) == "5 x a1; ");
  CHECK(loads({slow, by("T"), modes, slow, slow + "*CLOAD, OP=NEW"}) == "40 to 0; ");
  CHECK(loads({by("SEVEN")}) == "1 x a2; ");
  CHECK(loads({by("SEVEN"), slow}) == "7; ");
  CHECK(loads({by("A, TIME DELAY=0.5")}) == "5 x a3; ");
  CHECK(loads({by("A, TIME DELAY=0.5"), slow}) == "15; ");
}

TEST_CASE("over any ramped steps a load is continuous, and ends each at the last total given") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 50; ++trial) {
    std::vector<std::string> steps;
    std::vector<std::array<double, 3>> totals{{}};
    while (steps.size() < 6) {
      const bool renews = random() % 3 == 0;
      std::string& step = steps.emplace_back(slow + (renews ? "*CLOAD, OP=NEW\n" : "*CLOAD\n"));
      auto& total = totals.emplace_back(renews ? std::array<double, 3>{} : totals.back());
      for (int dof = 0; dof < 3; ++dof) {
        for (unsigned line = 0, count = random() % 3; line < count; ++line) {
          const double magnitude = static_cast<double>(random() % 9) - 4;
          total[dof] = (line == 0 ? 0 : total[dof]) + magnitude;
          step += fmt::format("3, {}, {}\n", dof + 1, magnitude);
        }
      }
    }
    const Deck deck = read(strip_with(steps));
    for (std::size_t s = 0; s < steps.size(); ++s) {
      std::array<double, 3> start{}, end{};
      for (const PointLoad& load : deck.model().steps[s].loads) {
        start[load.dof] += load.variation.ramp_from.value_or(load.magnitude);
        end[load.dof] += load.magnitude;
      }
      REQUIRE(start == totals[s]);
      REQUIRE(end == totals[s + 1]);
    }
  }
}

TEST_CASE("a support stays, or is replaced, or is removed") {
  const std::string moved = "*BOUNDARY\n3, 1, 2, 0.5\n";
  CHECK(supports({fast + moved, slow}) == "U1 0.5; U2 0.5; ");
  CHECK(supports({slow + moved, slow + "*BOUNDARY\nTIP, 2, 3, 4"}) == "U1 0.5; U2 4; U3 4; ");
  CHECK(supports({slow + moved, slow + "*BOUNDARY, FIXED\n3, 2, 3"}) == "U1 0.5; here2 0; here3 0; ");
  CHECK(supports({slow + moved, slow + "*BOUNDARY, OP=NEW\n3, 3"}) == "U3 0; ");
  CHECK(last_of({slow + "*BOUNDARY, OP=NEW"}).supports.empty());
  CHECK(last_of({slow}).releases_gradually);
  CHECK_FALSE(last_of({fast}).releases_gradually);
  check_contains(refusal(strip_with({slow + moved + "TIP, 2, 2"})),
                 "job.inp:36: error: node 3 has two different supports in DOF 2");
}

TEST_CASE("a driven support in later steps") {
  const auto driven = [](const std::string& parameters) {
    return "*BOUNDARY, " + parameters + "\n3, 1, 1, 5\n";
  };
  CHECK(supports({fast + driven("AMPLITUDE=A")}) == "U1 5 x a0; ");
  CHECK(supports({fast + driven("AMPLITUDE=A"), fast}) == "here1 0; ");
  CHECK(supports({fast + driven("AMPLITUDE=T"), fast}) == "U1 5 x a1; ");
  CHECK(supports({fast + driven("TYPE=VELOCITY, AMPLITUDE=A"), fast}) == "V1 20; ");
  CHECK(supports({slow + driven("TYPE=VELOCITY")}) == "V1 5; ");
  CHECK(supports({gentle + driven("TYPE=VELOCITY")}) == "V1 0 to 5; ");
  CHECK(supports({fast + driven("TYPE=VELOCITY, AMPLITUDE=A"), gentle + driven("TYPE=VELOCITY")}) ==
        "V1 20 to 5; ");
  CHECK(supports({fast + "*BOUNDARY, TYPE=ACCELERATION\n3, 1", slow}) == "here1 0; ");
  check_contains(refusal(strip_with({fast + driven("TYPE=ACCELERATION"), slow})),
                 "would act in a static step");
}

TEST_CASE("a perturbation leaves nothing behind") {
  const std::string before = ", NLGEOM\n" + slow + pull + "*BOUNDARY\n3, 2, 2, 0.5";
  const std::string between = ", NLGEOM=NO, PERTURBATION\n" + modes + "*CLOAD, OP=NEW\n*BOUNDARY\n3, 3";
  CHECK(loads({before, between}).empty());
  CHECK(supports({before, between}) == "here2 0; here3 0; ");
  CHECK(last_of({before, between}).nonlinear_geometry);
  CHECK(loads({before, between, slow}) == "5; ");
  CHECK(supports({before, between, slow}) == "U2 0.5; ");
  CHECK(loads({", PERTURBATION\n" + slow + pull, ", PERTURBATION\n" + slow + "*CLOAD\n3, 2, 8"}) ==
        "0 to 8; ");
  check_contains(refusal(strip_with({slow, ", PERTURBATION\n" + slow})), "PERTURBATION is supported for");
  check_only_notice(strip_with({modes + pull}), Severity::warning,
                    "a load in a *FREQUENCY step has no effect");
  check_only_notice(strip_with({before, ", NLGEOM=NO\n" + slow}), Severity::warning, "NLGEOM stays on");
}

TEST_CASE("the supports of a load case refer to the base state") {
  const std::string load_case = ", PERTURBATION\n" + slow;
  CHECK(supports({load_case + pull, load_case + "*BOUNDARY, FIXED\n3, 1"}) == "U1 0; ");
  CHECK(supports({load_case + pull, load_case + "*BOUNDARY, TYPE=VELOCITY\n3, 1"}) == "U1 0; ");
  CHECK(supports({load_case + pull, load_case + "*BOUNDARY\n3, 1, 1, 2"}) == "U1 2; ");
  check_contains(refusal(strip_with({load_case + "*BOUNDARY, TYPE=VELOCITY\n3, 1, 1, 2"})),
                 "a velocity cannot drive a PERTURBATION load case");
}

/// Leaves the supports out.
void check_step(const std::string& cards, const Step& expected) {
  Step step = last_of({cards});
  step.supports.clear();
  CHECK_MESSAGE(dump({.steps = {step}}) == dump({.steps = {expected}}), cards);
}

TEST_CASE("the times of a static step") {
  using Automatic = AutomaticIncrements;
  const auto statics = [](bool nonlinear, double increment, double period,
                          std::optional<Automatic> automatic) {
    return Step{.nonlinear_geometry = nonlinear,
                .increment = increment,
                .period = period,
                .procedure = Procedure::statics,
                .automatic = automatic,
                .releases_gradually = true};
  };
  check_step(slow, statics(false, 1, 1, {}));
  check_step(slow + "0.1, 2", statics(false, 2, 2, {}));
  check_step(slow + "0.1, 2, , 0.5", statics(false, 0.1, 2, Automatic{.largest = 0.5}));
  check_step("*STATIC, DIRECT\n0.1, 2", statics(false, 0.1, 2, {}));
  check_step(", NLGEOM\n" + slow, statics(true, 1, 1, Automatic{.largest = 1}));
  check_step(", NLGEOM, INC=7\n" + slow + "0.5, 2, 0.01, 0.25",
             statics(true, 0.25, 2, Automatic{0.01, 0.25, 7}));
  CHECK(last_of({slow + "*CLOAD, AMPLITUDE=A\n3, 1, 5"}).automatic.has_value());
  CHECK(last_of({slow + "*OUTPUT, FIELD, NUMBER INTERVAL=4"}).automatic.has_value());
}

TEST_CASE("the schemes of a dynamic step") {
  using Automatic = AutomaticIncrements;
  const auto with = [](const std::string& parameters) { return "*DYNAMIC, " + parameters + "\n0.5, 10"; };
  check_step(with("ALPHA=-0.1, INITIAL=NO"), {.increment = 0.1,
                                              .period = 10,
                                              .alpha = -0.1,
                                              .automatic = Automatic{.largest = 0.1},
                                              .solves_initial_acceleration = false});
  check_step(
      with("HAFTOL=30"),
      {.increment = 0.1, .period = 10, .automatic = Automatic{.largest = 0.1, .half_increment_force = 30}});
  check_step(with("HAFTOL=30, HALFINC SCALE FACTOR=100"),
             {.increment = 0.1, .period = 10, .automatic = Automatic{.largest = 0.1}});
  check_step(with("NOHAF") + ", 0.001, 2",
             {.increment = 0.5, .period = 10, .automatic = Automatic{0.001, 2, {}, false}});
  check_step(with("APPLICATION=MODERATE DISSIPATION"), {.increment = 0.5,
                                                        .period = 10,
                                                        .alpha = -0.41421,
                                                        .automatic = Automatic{0, 1, {}, false},
                                                        .solves_initial_acceleration = false});
  check_step(with("APPLICATION=QUASI-STATIC, INITIAL=YES"), {.increment = 0.5,
                                                             .period = 10,
                                                             .automatic = Automatic{0, 10, {}, false},
                                                             .backward_euler = true,
                                                             .releases_gradually = true});
  check_contains(refusal(strip_with({with("DIRECT, HAFTOL=1")})), "does not go with DIRECT");
  check_contains(refusal(strip_with({with("APPLICATION=QUASI, ALPHA=0")})), "ALPHA has no meaning");
}

TEST_CASE("the modes of a frequency step") {
  constexpr auto by_mass = ModeRequest::Scaling::unit_mass;
  check_step(modes, {.procedure = Procedure::frequency, .modes = {.count = 3}});
  check_step("*FREQUENCY, NORMALIZATION=MASS\n, 2, 50",
             {.procedure = Procedure::frequency, .modes = {0, 2, 50, by_mass}});
  check_step("*FREQUENCY, SIM\n4, 0, , , ,",
             {.procedure = Procedure::frequency, .modes = {4, {}, {}, by_mass}});
  check_step("*FREQUENCY, EIGENSOLVER=SUBSPACE\n4, 50",
             {.procedure = Procedure::frequency, .modes = {4, {}, 50}});
  check_contains(refusal(strip_with({"*FREQUENCY\n0"})), "a positive number of modes");
}

using Variables = std::vector<std::string>;

TEST_CASE("field requests set the frames' rate and variables") {
  const auto variables = [](const std::string& cards) { return last_of({fast + cards}).frame_variables; };
  CHECK(variables("*OUTPUT, FIELD\n*NODE OUTPUT\nu, RF, NT\n*ELEMENT OUTPUT\n1, 5\nS") ==
        Variables{"RF", "S", "U"});
  CHECK(variables("*NODE FILE\nU\n*EL FILE\nPEEQ\n*NODE PRINT, NSET=TIP\nV") == Variables{"U"});
  CHECK(variables("*OUTPUT, FIELD, VARIABLE=PRESELECT\n*NODE OUTPUT\nU").empty());
  CHECK(last_of({fast + "*OUTPUT, FIELD, NUMBER INTERVAL=8"}).frame_time_interval == 0.25);
  CHECK(last_of({fast + "*OUTPUT, FIELD, TIME INTERVAL=0.3"}).frame_time_interval == 0.3);
  CHECK(last_of({fast + "*NODE FILE, FREQUENCY=5\nU"}).frame_interval == 5);
  check_only_notice(strip_with({fast + "*EL FILE\nS, PEEQ"}), Severity::note, "there is no output for PEEQ");
}

void check_histories(const std::vector<std::string>& steps, const std::vector<HistoryRequest>& expected) {
  CHECK(dump({.steps = {{.history = last_of(steps).history}}}) == dump({.steps = {{.history = expected}}}));
}

TEST_CASE("history requests have their own rates, and carry over by kind") {
  const std::string tip = "*OUTPUT, HISTORY, FREQUENCY=3\n*NODE OUTPUT, NSET=TIP\nU3\n";
  const std::string energies = "*OUTPUT, HISTORY, OP=ADD\n*ENERGY OUTPUT\nALLKE\n", print = "*EL PRINT\nSF\n";
  const HistoryRequest of_tip{3, {2, 5}, {}, {"U3"}}, of_print{1, {}, {0, 1}, {"SF"}};
  check_histories({fast + tip + print, slow + "*OUTPUT, FIELD"}, {of_tip, of_print});
  check_histories({fast + tip, fast + energies}, {of_tip, {}});
  check_histories({fast + tip + print, fast + "*OUTPUT, HISTORY, FREQUENCY=0"}, {of_print});
  check_histories({fast + tip, modes + "*OUTPUT, HISTORY", fast}, {of_tip});
  check_histories({"*DYNAMIC, DIRECT\n0.1, 2\n*OUTPUT, HISTORY, TIME INTERVAL=0.3, VARIABLE=PRESELECT"},
                  {{3}});
  CHECK(last_of({slow + "*OUTPUT, FIELD, NUMBER INTERVAL=4", fast}).frame_time_interval == 0.5);
  check_only_notice(strip_with({fast + "*NODE PRINT, NSET=TOP\nU"}), Severity::warning,
                    "\"TOP\" is not defined, so it gets no history");
}

}  // namespace
}  // namespace nacre
