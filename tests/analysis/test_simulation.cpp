#include <numeric>
#include <random>

#include "allocations.hpp"
#include "analysis/recording.hpp"
#include "folder.hpp"
#include "nacre/results/result_file.hpp"

using namespace nacre;

namespace {

constexpr std::array policies{Policy::standard, Policy::strict};

bool mentions(const std::string& text, std::string_view words) {
  return text.find(words) != std::string::npos;
}

Grid strip(double thickness = 0.01) {
  Grid grid(8, 2, rectangle(1, 0.25), steel(), thickness);
  grid.fix_column(0);
  grid.run_for(10, 1e-4);
  return grid;
}

}  // namespace

TEST_CASE("no load gives exact zeros and no correction") {
  Grid panel = pushed_panel(6, 3);
  panel.step().loads.clear();
  for (const Policy policy : policies) {
    const Recording run(panel.model, policy);
    CHECK(run.summary.frames == 4);
    CHECK(run.summary.corrections == 0);
    for (const Recording::History& history : run.fields) {
      for (const auto& frame : history) CHECK(std::ranges::count(frame, Point{}) == std::ssize(frame));
    }
  }
}

TEST_CASE("the policies agree, with and without NLGEOM") {
  for (const bool nonlinear : {true, false}) {
    Grid panel = pushed_panel(10, 30);
    panel.step().nonlinear_geometry = nonlinear;
    const Recording quick(panel.model, Policy::standard);
    const Recording strict(panel.model, Policy::strict);
    check_same_motion(quick, strict);
    CHECK(quick.summary.worst_gates[Gate::exact_corrections] == 0);
    CHECK(quick.summary.back_solves < strict.summary.back_solves);
    // A linear step factorises its mass and its iteration matrix, once each.
    if (!nonlinear) CHECK(std::max(quick.summary.factorisations, strict.summary.factorisations) == 2);
  }
}

TEST_CASE("the bits do not depend on the threads, nor on an earlier run") {
  const Model model = pushed_panel(24, 6).model;
  for (const Policy policy : policies) {
    const Recording one(model, policy);
    REQUIRE(one.failure() == "");
    for (const int threads : {2, 3}) CHECK((Recording(model, {policy, threads}).fields == one.fields));
    Simulation simulation(model, {policy});
    simulation.run();
    CHECK(simulation.run().energy_remainder == one.summary.energy_remainder);
  }
}

TEST_CASE("the motion does not depend on the order of nodes, elements or corners") {
  const Model model = pushed_panel(10, 10).model;
  std::mt19937 engine(3);
  std::vector<Index> place(model.nodes.size());
  std::iota(place.begin(), place.end(), 0);
  std::ranges::shuffle(place, engine);
  Model shuffled = model;
  for (std::size_t node = 0; node < place.size(); ++node) shuffled.nodes[place[node]] = model.nodes[node];
  for (Support& support : shuffled.steps[0].supports) support.node = place[support.node];
  for (PointLoad& load : shuffled.steps[0].loads) load.node = place[load.node];
  std::ranges::shuffle(shuffled.elements, engine);
  for (Element& element : shuffled.elements) {
    for (Index& node : element.nodes) node = place[node];
    std::ranges::rotate(element.nodes, element.nodes.begin() + engine() % 4);
    if (engine() % 2 == 0) std::ranges::reverse(element.nodes);
  }
  check_same_motion(Recording(model), Recording(shuffled), [&](std::size_t node) { return place[node]; });
}

TEST_CASE("half a curved panel with a symmetry support moves as the whole") {
  const auto arc = [](double from, double to) {
    return [=](double a, double b) {
      const double angle = from + (to - from) * b;
      return Vector3{a, 2 * std::sin(angle), 2 * std::cos(angle)};
    };
  };
  Grid whole(6, 8, arc(0.25, -0.25), steel(), 0.004);
  Grid half(6, 4, arc(0.25, 0), steel(), 0.004);
  half.fix_row(4, {1, 3, 5});
  for (Grid* grid : {&whole, &half}) {
    // A node that is clamped whole does not show the plane, so the one on it is left out.
    for (int j = 0; j <= grid->rows; ++j) {
      if (j != 4) grid->fix(grid->node(0, j));
    }
    grid->load(grid->node(6, 4), 2, -400.0 * grid->rows);
    grid->run_for(20, 2e-4);
  }
  check_same_motion(Recording(half.model), Recording(whole.model));
}

TEST_CASE("a tiny load moves a nonlinear step as a linear one") {
  Grid panel = pushed_panel(6, 10);
  for (PointLoad& load : panel.step().loads) load.magnitude *= 1e-40;
  const Recording nonlinear(panel.model);
  panel.step().nonlinear_geometry = false;
  check_same_motion(nonlinear, Recording(panel.model));
}

TEST_CASE("a thrown plate keeps its velocity, also through a shortened last increment") {
  Grid plate(3, 2, rectangle(0.3, 0.2), steel(), 0.01);
  for (Index node = 0; node < 12; ++node) plate.model.initial_velocities.push_back({node, 2, 5});
  plate.step().increment = 0.1;
  plate.step().period = 0.75;
  plate.step().frame_interval = 3;
  const Recording run(plate.model);
  REQUIRE(run.summary.frames == 4);  // increments 0, 3, 6 and 8
  CHECK(run.increments[2].time == 6 * 0.1);
  CHECK(run.increments[3].time == 0.75);
  CHECK(run[Field::displacement][3][7][2] == doctest::Approx(3.75).epsilon(1e-10));
  CHECK(run.increments[3].energies.kinetic == doctest::Approx(7850 * 6e-4 * 25 / 2).epsilon(1e-10));
  CHECK(run.notices == "");
}

TEST_CASE("moments do the work that the shell stores") {
  Grid bent = strip();
  bent.load_tip(3, 1500);
  bent.load_tip(4, -2000);
  bent.run_for(400, 1e-4);
  const Recording run(bent.model);
  REQUIRE(run.failure() == "");
  CHECK(run.summary.worst_gates[Gate::moment_balance] < 1e-8);
  // HHT dissipates the modes that the step does not resolve, which a sudden moment excites a little.
  CHECK(run.summary.energy_remainder < 0);
  CHECK(run.summary.energy_remainder > -0.03 * run.summary.peak_energy);
}

TEST_CASE("where the strict policy stops, it says that the default would go on, as it does") {
  Grid grid = strip();
  std::string cause;
  std::string notice;
  SUBCASE("a moment about the normal") {
    grid.load(grid.node(4, 1), 5, 10);
    cause = "initial psi is not zero; N3-psi is 1 and its limit 1e-10; worst at node 14, DOF 6";
    notice = "were solved for";
  }
  SUBCASE("a hinge") {
    grid.fix_column(8, {3});
    grid.load_tip(2, 100);
    cause = "null rank";
    notice = "nodes 9, 18, 27 changed the null rank";
  }
  SUBCASE("a very thin element") {
    grid = strip(1e-5);
    grid.load_tip(2, 1e-6);
    cause = "rcond";
  }
  const Recording strict(grid.model, Policy::strict);
  CAPTURE(strict.failure());
  CHECK(mentions(strict.failure(), cause));
  CHECK(mentions(strict.failure(), "default policy would go on"));
  const Recording lenient(grid.model, Policy::standard);
  CAPTURE(lenient.notices);
  CHECK(lenient.failure() == "");
  CHECK(mentions(lenient.notices, notice));
}

TEST_CASE("only the default policy takes alpha below -1/3") {
  Grid grid = strip();
  grid.step().alpha = -0.4;
  CHECK_THROWS_AS(Simulation(grid.model, {Policy::strict}), ModelError);
  CHECK(Recording(grid.model).failure() == "");
}

TEST_CASE("a large rotation in a linear step, and a loaded drill term, give warnings") {
  Grid grid = strip();
  grid.load_tip(2, 5000);
  grid.run_for(20, 3e-3);
  CHECK(Recording(grid.model).notices == "");
  grid.step().nonlinear_geometry = false;
  CHECK(mentions(Recording(grid.model).notices, "Add NLGEOM"));
  grid.step().loads = {{grid.node(4, 1), 5, 10}};
  CHECK(mentions(Recording(grid.model).notices, "drill term's peak energy"));
}

TEST_CASE("a shell thicker than its curvature allows is refused") {
  const Grid tube(
      40, 1,
      [](double a, double b) {
        return Vector3{std::cos(3 * a), std::sin(3 * a), b};
      },
      steel(), 3);
  CHECK_THROWS_WITH_AS(Simulation(tube.model), doctest::Contains("inside out"), ModelError);
}

TEST_CASE("a failed increment keeps the earlier frames and the earlier result") {
  Grid grid = strip();
  // Spinning about its length by 0.1 rad an increment, the plate passes pi in the 32nd.
  grid.step().supports.clear();
  grid.run_for(100, 1e-3);
  for (Index node = 0; node < std::ssize(grid.model.nodes); ++node) {
    grid.model.initial_velocities.push_back({node, 3, 100});
    grid.model.initial_velocities.push_back({node, 2, 100 * (grid.model.nodes[node].position[1] - 0.125)});
  }
  const Folder folder;
  save(folder / "a.vtkhdf", "earlier");
  const Recording run(grid.model, {Policy::strict, 2, folder / "a.vtkhdf"});
  CAPTURE(run.failure());
  CHECK(mentions(run.failure(), "increment 32, to time 0.032"));
  CHECK(mentions(run.failure(), "reached pi"));
  CHECK(run.summary.frames == 32);
  CHECK(read_file(folder / "a.vtkhdf") == "earlier");
  CHECK(ResultFile(run.summary.result_file).contents().frames.size() == 32);
}

TEST_CASE("the step loop allocates nothing, even as it factorises and writes frames") {
  struct Counter : Observer {
    void on_increment(const Increment& increment) override {
      (increment.number <= 1 ? first : last) = allocations();
    }
    std::size_t first = 0, last = 1;
  };
  const Folder folder;
  for (const Policy policy : policies) {
    Counter counter;
    const RunSummary summary =
        Simulation(pushed_panel(10, 100).model, {policy, 1, folder / "a.vtkhdf"}).run(counter);
    CHECK(summary.increments == 100);
    CHECK(summary.factorisations > 2);
    CHECK(counter.last == counter.first);
  }
}
