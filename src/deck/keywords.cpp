#include "deck/keywords.hpp"

#include <initializer_list>

#include "deck/handlers.hpp"

namespace nacre::deck {
namespace {

using enum Keyword::Placement;
using enum Parameter::Use;
using Support = Keyword::Support;
using Names = std::initializer_list<std::string_view>;

/// A card that is read. `refused` are those of its parameters in other programs that nacre lacks.
Keyword card(std::string_view name, Keyword::Placement placement, decltype(Keyword::handler) handler,
             std::initializer_list<Parameter> parameters = {}, Names refused = {}) {
  Keyword keyword{.name = name, .placement = placement, .parameters = parameters, .handler = handler};
  for (const std::string_view parameter : refused) keyword.parameters.push_back({parameter, unsupported});
  return keyword;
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
                        {"NUMBER INTERVAL", ignored},
                        {"TIME INTERVAL", ignored},
                        {"TIME POINTS", ignored}}));
  table.back().takes_any_parameter = true;
  table.push_back(card("END STEP", step, read_end_step));
}

void add_ignored_cards(std::vector<Keyword>& table) {
  const auto add = [&](Names names, std::string_view warning = {}) {
    for (const std::string_view name : names) {
      table.push_back(
          {.name = name, .support = Support::ignored, .takes_any_parameter = true, .remark = warning});
    }
  };
  add({"CONDUCTIVITY",
       "CONTACT FILE",
       "CONTACT OUTPUT",
       "CONTACT PRINT",
       "EL FILE",
       "EL PRINT",
       "ELEMENT OUTPUT",
       "ENERGY FILE",
       "ENERGY OUTPUT",
       "ENERGY PRINT",
       "FILE FORMAT",
       "FILTER",
       "INCREMENTATION OUTPUT",
       "INTEGRATED OUTPUT",
       "MONITOR",
       "NODE FILE",
       "NODE OUTPUT",
       "NODE PRINT",
       "PREPRINT",
       "PRINT",
       "SECTION FILE",
       "SECTION PRINT",
       "SPECIFIC HEAT"});
  add({"CONTROLS"}, "the convergence gates are fixed");
  add({"TIME POINTS"}, "increments and frames are not moved to its times");
  add({"RESTART"});
  table.back().parameters = {{"READ", unsupported}};
}

void add_unsupported_cards(std::vector<Keyword>& table) {
  const auto add = [&](Names names, std::string_view fix = {}) {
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
  add({"AMPLITUDE",
       "BULK VISCOSITY",
       "CONTACT",
       "CONTACT PAIR",
       "COUPLING",
       "DASHPOT",
       "DISTRIBUTING",
       "DISTRIBUTING COUPLING",
       "DISTRIBUTION",
       "DISTRIBUTION TABLE",
       "EQUATION",
       "FIXED MASS SCALING",
       "FRICTION",
       "IMPERFECTION",
       "INITIAL CONDITIONS",
       "KINEMATIC",
       "KINEMATIC COUPLING",
       "MASS",
       "MODEL CHANGE",
       "MPC",
       "NODAL THICKNESS",
       "NONSTRUCTURAL MASS",
       "NORMAL",
       "ORIENTATION",
       "PARAMETER",
       "PHYSICAL CONSTANTS",
       "RIGID BODY",
       "ROTARY INERTIA",
       "SECTION CONTROLS",
       "SPRING",
       "SURFACE",
       "SURFACE BEHAVIOR",
       "SURFACE INTERACTION",
       "TEMPERATURE",
       "TIE",
       "TRANSFORM",
       "TRANSVERSE SHEAR STIFFNESS",
       "USER ELEMENT",
       "VARIABLE MASS SCALING"});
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
