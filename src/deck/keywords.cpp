#include "deck/keywords.hpp"

#include <initializer_list>

#include "deck/handlers.hpp"

namespace nacre::deck {
namespace {

using enum Keyword::Placement;
using enum Parameter::Use;
using Support = Keyword::Support;
using Spellings = std::initializer_list<std::string_view>;

/// A card that is read. `refused` are those of its parameters in other programs that nacre lacks.
Keyword card(std::string_view name, Keyword::Placement placement, decltype(Keyword::handler) handler,
             std::initializer_list<Parameter> parameters = {}, Spellings refused = {}) {
  Keyword keyword{.name = name, .placement = placement, .parameters = parameters, .handler = handler};
  for (const std::string_view parameter : refused) keyword.parameters.push_back({parameter, unsupported});
  return keyword;
}

Parameter not_thinning(std::string_view name) {
  return {.name = name, .use = ignored, .remark = "only *OUTPUT, FREQUENCY= thins the frames"};
}

void add_read_cards(std::vector<Keyword>& table) {
  table.push_back(card("HEADING", anywhere, read_heading));
  table.push_back(card("INCLUDE", anywhere, nullptr, {{"INPUT", required}}, {"PASSWORD"}));
  table.push_back(card("NODE", model, read_nodes, {{"NSET"}, {"SYSTEM", optional, {"R"}}}, {"INPUT"}));
  table.push_back(card("ELEMENT", model, read_elements, {{"TYPE", required, {"S4", "S4R"}}, {"ELSET"}},
                       {"FILE", "INPUT", "OFFSET"}));
  table.push_back(card("NSET", anywhere, read_node_set,
                       {{"NSET", required}, {"GENERATE", flag}, {"INTERNAL", ignored}, {"UNSORTED", ignored}},
                       {"ELSET", "INSTANCE"}));
  table.push_back(card(
      "ELSET", anywhere, read_element_set,
      {{"ELSET", required}, {"GENERATE", flag}, {"INTERNAL", ignored}, {"UNSORTED", ignored}}, {"INSTANCE"}));
  table.push_back(card("MATERIAL", model, read_material, {{"NAME", required}}));
  table.push_back(card("ELASTIC", material, read_elastic, {{"TYPE", optional, {"ISOTROPIC"}}},
                       {"DEPENDENCIES", "MODULI"}));
  table.push_back(card("DENSITY", material, read_density, {}, {"DEPENDENCIES"}));
  table.push_back(card("SHELL SECTION", model, read_shell_section,
                       {{"ELSET", required},
                        {"MATERIAL", required},
                        {"OFFSET"},
                        {"LAYUP", ignored},
                        {"SECTION INTEGRATION", ignored}},
                       {"COMPOSITE", "CONTROLS", "DENSITY", "NODAL THICKNESS", "ORIENTATION", "POISSON",
                        "SHELL THICKNESS", "SYMMETRIC", "TEMPERATURE"}));
  table.push_back(card("BOUNDARY", model_or_step, read_boundary,
                       {{"OP", optional, {"MOD"}}, {"TYPE", optional, {"DISPLACEMENT"}}},
                       {"AMPLITUDE", "FIXED", "LOAD CASE", "SUBMODEL", "TIME DELAY", "USER"}));
  table.push_back(card("STEP", anywhere, read_step,
                       {{"NAME"},
                        {"NLGEOM", flag, {"YES", "NO"}},
                        {"INC"},
                        {"AMPLITUDE", optional, {"STEP"}},
                        {"EXTRAPOLATION", ignored},
                        {"SOLVER", ignored},
                        {"UNSYMM", ignored}},
                       {"PERTURBATION"}));
  table.push_back(card("DYNAMIC", step, read_dynamic, {{"DIRECT", flag}, {"ALPHA"}, {"SOLVER", ignored}},
                       {"APPLICATION", "BETA", "EXPLICIT", "GAMMA", "HAFTOL", "HALFINC SCALE FACTOR",
                        "INITIAL", "NOHAF", "SUBSPACE"}));
  table.push_back(card("CLOAD", step, read_point_loads, {{"OP", optional, {"MOD"}}},
                       {"AMPLITUDE", "FOLLOWER", "LOAD CASE", "TIME DELAY", "USER"}));
  table.push_back(card("OUTPUT", anywhere, read_output,
                       {{"FIELD", flag},
                        {"HISTORY", flag},
                        {"FREQUENCY"},
                        not_thinning("NUMBER INTERVAL"),
                        not_thinning("TIME INTERVAL"),
                        not_thinning("TIME POINTS"),
                        {"FILTER", ignored},
                        {"NAME", ignored},
                        {"OP", ignored},
                        {"TIME MARKS", ignored},
                        {"VARIABLE", ignored}}));
  table.back().takes_any_parameter = true;
  table.push_back(card("END STEP", step, read_end_step));
}

void add_ignored_cards(std::vector<Keyword>& table) {
  const auto add = [&](Spellings names, std::string_view warning = {}) {
    for (const std::string_view name : names) {
      table.push_back({.name = name, .support = Support::ignored, .remark = warning});
    }
  };
  add({"CONDUCTIVITY", "SPECIFIC HEAT"});
  add({"CONTACT FILE", "CONTACT OUTPUT", "CONTACT PRINT", "EL FILE", "EL PRINT", "ELEMENT OUTPUT",
       "ENERGY FILE", "ENERGY OUTPUT", "ENERGY PRINT", "INCREMENTATION OUTPUT", "INTEGRATED OUTPUT",
       "NODE OUTPUT", "NODE PRINT", "SECTION FILE", "SECTION PRINT"});
  add({"FILE FORMAT", "FILTER", "MONITOR", "PREPRINT", "PRINT"});
  add({"NODE FILE"});
  table.back().parameters = {not_thinning("FREQUENCY")};
  add({"CONTROLS"}, "the convergence gates are fixed");
  add({"TIME POINTS"}, "increments and frames are not moved to its times");
  add({"RESTART"});
  table.back().parameters = {{"READ", unsupported}};
}

void add_unsupported_cards(std::vector<Keyword>& table) {
  const auto add = [&](Spellings names, std::string_view fix = {}) {
    for (const std::string_view name : names) {
      table.push_back({.name = name, .support = Support::unsupported, .remark = fix});
    }
  };
  add({"ASSEMBLY", "END ASSEMBLY", "END INSTANCE", "END PART", "INSTANCE", "PART"},
      "Export the deck without parts and assemblies.");
  add({"BUCKLE", "FREQUENCY", "HEAT TRANSFER", "MODAL DYNAMIC", "STATIC", "STEADY STATE DYNAMICS", "VISCO"},
      "The only procedure is *DYNAMIC, DIRECT.");
  add({"DLOAD", "DSLOAD"}, "Give the load as nodal forces, with *CLOAD.");
  add({"ELCOPY", "ELGEN", "NCOPY", "NFILL", "NGEN", "NMAP", "SYSTEM"},
      "List every node, in global coordinates, and every element.");
  add({"CREEP", "DAMPING", "EXPANSION", "HYPERELASTIC", "PLASTIC", "USER MATERIAL", "VISCOELASTIC"},
      "A material takes *ELASTIC and *DENSITY.");
  add({"BEAM GENERAL SECTION", "BEAM SECTION", "MEMBRANE SECTION", "SHELL GENERAL SECTION", "SOLID SECTION"},
      "The only section is *SHELL SECTION.");
  add({"CONTACT", "CONTACT PAIR", "FRICTION", "SURFACE", "SURFACE BEHAVIOR", "SURFACE INTERACTION"});
  add({"COUPLING", "DISTRIBUTING", "DISTRIBUTING COUPLING", "EQUATION", "KINEMATIC", "KINEMATIC COUPLING",
       "MPC", "RIGID BODY", "TIE"},
      "Join parts of the mesh through shared nodes.");
  add({"DASHPOT", "MASS", "NONSTRUCTURAL MASS", "ROTARY INERTIA", "SPRING", "USER ELEMENT"});
  add({"DISTRIBUTION", "DISTRIBUTION TABLE", "NODAL THICKNESS", "NORMAL", "ORIENTATION", "SECTION CONTROLS",
       "TRANSVERSE SHEAR STIFFNESS"});
  add({"BULK VISCOSITY", "FIXED MASS SCALING", "VARIABLE MASS SCALING"});
  add({"AMPLITUDE", "IMPERFECTION", "INITIAL CONDITIONS", "MODEL CHANGE", "PARAMETER", "PHYSICAL CONSTANTS",
       "TEMPERATURE", "TRANSFORM"});
}

}  // namespace

const std::vector<Keyword>& keywords() {
  static const std::vector<Keyword> table = [] {
    std::vector<Keyword> all;
    add_read_cards(all);
    add_ignored_cards(all);
    add_unsupported_cards(all);
    return all;
  }();
  return table;
}

}  // namespace nacre::deck
