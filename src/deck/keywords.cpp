#include "deck/keywords.hpp"

#include <initializer_list>

#include "deck/handlers.hpp"

namespace nacre::deck {
namespace {

using enum Keyword::Placement;
using enum Parameter::Use;
using Spellings = std::initializer_list<std::string_view>;

/// A card that is read. `refused` are those of its parameters in other programs that nacre lacks.
Keyword card(std::string_view name, Keyword::Placement placement, decltype(Keyword::handler) handler,
             std::initializer_list<Parameter> parameters = {}, Spellings refused = {}) {
  Keyword keyword{.name = name, .placement = placement, .parameters = parameters, .handler = handler};
  for (const std::string_view parameter : refused) keyword.parameters.push_back({parameter, unsupported});
  return keyword;
}

void add_mesh_cards(std::vector<Keyword>& table) {
  table.push_back(card("HEADING", anywhere, read_heading));
  table.push_back(card("INCLUDE", anywhere, nullptr, {{"INPUT", required}}, {"PASSWORD"}));
  table.push_back(card("NODE", model, read_nodes, {{"NSET"}, {"SYSTEM", optional, {"R"}}, {"INPUT"}}));
  table.push_back(card("ELEMENT", model, read_elements,
                       {{"TYPE", required, names_of(element_kinds())}, {"ELSET"}, {"INPUT"}},
                       {"FILE", "OFFSET"}));
  table.push_back(card("NSET", anywhere, read_node_set,
                       {{"NSET", required}, {"GENERATE", flag}, {"INTERNAL", ignored}, {"UNSORTED", ignored}},
                       {"ELSET", "INSTANCE"}));
  table.push_back(card(
      "ELSET", anywhere, read_element_set,
      {{"ELSET", required}, {"GENERATE", flag}, {"INTERNAL", ignored}, {"UNSORTED", ignored}}, {"INSTANCE"}));
  table.push_back(card("NODAL THICKNESS", model, read_nodal_thickness, {{"INPUT"}}, {"GENERATE"}));
  table.push_back(card("NORMAL", model, read_normals, {{"TYPE", optional, {"ELEMENT"}}}));
}

void add_property_cards(std::vector<Keyword>& table) {
  const Parameter set{"ELSET", required};
  const Parameter modal_damping{"COMPOSITE", ignored, {}, "it acts only in modal dynamics"};
  table.push_back(card("MATERIAL", model, read_material, {{"NAME", required}}));
  table.push_back(card("ELASTIC", material, read_elastic,
                       {{"TYPE", optional, {"ISOTROPIC", "LAMINA", "ENGINEERING CONSTANTS"}}},
                       {"DEPENDENCIES", "MODULI"}));
  table.push_back(card("DENSITY", material, read_density, {}, {"DEPENDENCIES"}));
  table.push_back(card("DAMPING", material, read_damping, {{"ALPHA"}, {"BETA"}, modal_damping},
                       {"DEPENDENCIES", "STRUCTURAL"}));
  table.push_back(card("SHELL SECTION", model, read_shell_section,
                       {set,
                        {"MATERIAL"},
                        {"COMPOSITE", flag},
                        {"SYMMETRIC", flag},
                        {"ORIENTATION"},
                        {"OFFSET"},
                        {"NODAL THICKNESS", flag},
                        {"DENSITY"},
                        {"LAYUP", ignored},
                        {"SECTION INTEGRATION", ignored}},
                       {"CONTROLS", "POISSON", "SHELL THICKNESS", "TEMPERATURE"}));
  table.push_back(card("TRANSVERSE SHEAR STIFFNESS", section, read_transverse_shear));
  table.push_back(card("ORIENTATION", model, read_orientation,
                       {{"NAME", required},
                        {"SYSTEM", optional, {"RECTANGULAR", "CYLINDRICAL", "SPHERICAL"}},
                        {"DEFINITION", optional, {"COORDINATES"}}},
                       {"LOCAL DIRECTIONS"}));
  table.push_back(card("MASS", model, read_mass,
                       {set, {"ALPHA"}, {"TYPE", optional, {"ISOTROPIC"}}, modal_damping}, {"ORIENTATION"}));
  table.push_back(
      card("ROTARY INERTIA", model, read_rotary_inertia, {set, {"ALPHA"}, modal_damping}, {"ORIENTATION"}));
  for (const std::string_view name : {"SPRING", "DASHPOT"}) {
    table.push_back(
        card(name, model, read_spring_or_dashpot, {set}, {"DEPENDENCIES", "NONLINEAR", "ORIENTATION"}));
  }
}

void add_step_cards(std::vector<Keyword>& table) {
  const Words yes_or_no{"YES", "NO"};
  table.push_back(card("STEP", anywhere, read_step,
                       {{"NAME"},
                        {"NLGEOM", flag, yes_or_no},
                        {"INC"},
                        {"AMPLITUDE", optional, {"STEP", "RAMP"}},
                        {"PERTURBATION", flag},
                        {"EXTRAPOLATION", ignored},
                        {"SOLVER", ignored},
                        {"UNSYMM", ignored}}));
  table.push_back(card("STATIC", step, read_static, {{"DIRECT", flag}, {"SOLVER", ignored}},
                       {"ADIABATIC", "ALLSDTOL", "CONTINUE", "FACTOR", "RIKS", "STABILIZE", "TIME RESET",
                        "TOTAL TIME AT START"}));
  table.push_back(
      card("DYNAMIC", step, read_dynamic,
           {{"DIRECT", flag},
            {"ALPHA"},
            {"APPLICATION", optional, {"TRANSIENT FIDELITY", "MODERATE DISSIPATION", "QUASI-STATIC"}},
            {"HAFTOL"},
            {"HALFINC SCALE FACTOR"},
            {"NOHAF", flag},
            {"INITIAL", optional, yes_or_no},
            {"INCREMENTATION", ignored},
            {"SOLVER", ignored}},
           {"BETA", "EXPLICIT", "GAMMA", "SUBSPACE", "TIME INTEGRATOR"}));
  table.push_back(card("FREQUENCY", step, read_frequency,
                       {{"NORMALIZATION", optional, {"DISPLACEMENT", "MASS"}},
                        {"EIGENSOLVER", optional, {"LANCZOS", "SUBSPACE", "AMS"}},
                        {"SIM", flag, yes_or_no},
                        {"ACOUSTIC COUPLING", ignored},
                        {"DAMPING PROJECTION", ignored},
                        {"SOLVER", ignored},
                        {"STORAGE", ignored}},
                       {"RESIDUAL MODES"}));
  table.push_back(card("END STEP", step, read_end_step));
}

void add_load_cards(std::vector<Keyword>& table) {
  const Parameter op{"OP", optional, {"MOD", "NEW"}}, amplitude{"AMPLITUDE"}, delay{"TIME DELAY"};
  const Parameter follower{"FOLLOWER", flag, {"YES", "NO"}};
  table.push_back(
      card("AMPLITUDE", anywhere, read_amplitude,
           {{"NAME", required},
            {"DEFINITION", optional, {"TABULAR", "EQUALLY SPACED", "PERIODIC", "DECAY", "SMOOTH STEP"}},
            {"TIME", optional, {"STEP TIME", "TOTAL TIME"}},
            {"VALUE", optional, {"RELATIVE", "ABSOLUTE"}},
            {"INPUT"},
            {"SMOOTH"},
            {"FIXED INTERVAL"},
            {"BEGIN"},
            {"SCALEX"},
            {"SCALEY"},
            {"SHIFTX"},
            {"SHIFTY"}},
           {"USER"}));
  table.push_back(card("BOUNDARY", model_or_step, read_boundary,
                       {op,
                        {"TYPE", optional, {"DISPLACEMENT", "VELOCITY", "ACCELERATION"}},
                        {"FIXED", flag},
                        amplitude,
                        delay},
                       {"LOAD CASE", "SUBMODEL", "USER"}));
  table.push_back(
      card("CLOAD", step, read_point_loads, {op, amplitude, delay, follower}, {"LOAD CASE", "USER"}));
  table.push_back(card("DLOAD", step, read_distributed_loads,
                       {op, amplitude, delay, follower, {"CONSTANT RESULTANT", flag, {"YES", "NO"}}},
                       {"LOAD CASE", "ORIENTATION", "REF NODE"}));
  table.push_back(card("INITIAL CONDITIONS", model, read_initial_conditions,
                       {{"TYPE", required, {"VELOCITY", "ROTATING VELOCITY"}}, {"INPUT"}},
                       {"DEFINITION", "USER"}));
}

void add_output_cards(std::vector<Keyword>& table) {
  const auto add = [&](std::string_view name, decltype(Keyword::handler) handler,
                       std::initializer_list<Parameter> parameters, Spellings passed_over) {
    table.push_back(card(name, anywhere, handler, parameters));
    for (const std::string_view parameter : passed_over)
      table.back().parameters.push_back({parameter, ignored});
    table.back().takes_any_parameter = true;
  };
  const Parameter variable{"VARIABLE"}, frequency{"FREQUENCY"};
  const Parameter time_points{"TIME POINTS", ignored, {}, "output is not moved to its times"};
  add("OUTPUT", read_output,
      {{"FIELD", flag},
       {"HISTORY", flag},
       frequency,
       {"NUMBER INTERVAL"},
       {"TIME INTERVAL"},
       variable,
       {"OP", optional, {"NEW", "ADD", "REPLACE"}},
       time_points},
      {"FILTER", "MODE LIST", "NAME", "TIME MARKS"});
  add("NODE OUTPUT", read_output_variables, {{"NSET"}, variable}, {"EXTERIOR", "GLOBAL"});
  add("ELEMENT OUTPUT", read_output_variables, {{"ELSET"}, variable}, {"DIRECTIONS", "EXTERIOR", "POSITION"});
  add("ENERGY OUTPUT", read_output_variables, {variable}, {"ELSET"});
  add("NODE PRINT", read_print_or_file, {{"NSET"}, frequency, time_points}, {"GLOBAL", "SUMMARY", "TOTALS"});
  add("EL PRINT", read_print_or_file, {{"ELSET"}, frequency, time_points},
      {"GLOBAL", "POSITION", "SUMMARY", "TOTALS"});
  add("NODE FILE", read_print_or_file, {frequency, time_points},
      {"GLOBAL", "LAST ITERATIONS", "NSET", "OUTPUT"});
  add("EL FILE", read_print_or_file, {frequency, time_points},
      {"DIRECTIONS", "ELSET", "GLOBAL", "LAST ITERATIONS", "NSET", "OUTPUT", "POSITION", "SECTION FORCES"});
}

void add_ignored_cards(std::vector<Keyword>& table) {
  const auto add = [&](Spellings names, std::string_view warning = {}) {
    for (const std::string_view name : names) {
      table.push_back({.name = name, .support = Keyword::Support::ignored, .remark = warning});
    }
  };
  add({"CONDUCTIVITY", "EXPANSION", "SPECIFIC HEAT"});  // without effect, while temperatures are refused
  add({"CONTACT FILE", "CONTACT OUTPUT", "CONTACT PRINT", "ENERGY FILE", "ENERGY PRINT",
       "INCREMENTATION OUTPUT", "INTEGRATED OUTPUT", "SECTION FILE", "SECTION PRINT"});
  add({"FILE FORMAT", "FILTER", "MONITOR", "PREPRINT", "PRINT"});
  add({"CONTROLS"}, "the convergence gates are fixed");
  add({"TIME POINTS"}, "increments and frames are not moved to its times");
  add({"RESTART"});
  table.back().parameters = {{"READ", unsupported}};
}

void add_unsupported_cards(std::vector<Keyword>& table) {
  const auto add = [&](Spellings names, std::string_view fix = {}) {
    for (const std::string_view name : names) {
      table.push_back({.name = name, .support = Keyword::Support::unsupported, .remark = fix});
    }
  };
  add({"ASSEMBLY", "END ASSEMBLY", "END INSTANCE", "END PART", "INSTANCE", "PART"},
      "Export the deck without parts and assemblies.");
  add({"BUCKLE", "HEAT TRANSFER", "MODAL DYNAMIC", "STEADY STATE DYNAMICS", "VISCO"},
      "The procedures are *STATIC, *DYNAMIC and *FREQUENCY.");
  add({"DSLOAD"}, "Put the load on an element set with *DLOAD, whose pressure acts along the normal.");
  add({"ELCOPY", "ELGEN", "NCOPY", "NFILL", "NGEN", "NMAP", "SYSTEM"},
      "List every node, in global coordinates, and every element.");
  add({"CREEP", "HYPERELASTIC", "PLASTIC", "USER MATERIAL", "VISCOELASTIC"},
      "A material takes *ELASTIC, *DENSITY and *DAMPING.");
  add({"BEAM GENERAL SECTION", "BEAM SECTION", "MEMBRANE SECTION", "SHELL GENERAL SECTION", "SOLID SECTION"},
      "The only section is *SHELL SECTION.");
  add({"CONTACT", "CONTACT PAIR", "FRICTION", "SURFACE", "SURFACE BEHAVIOR", "SURFACE INTERACTION"});
  add({"COUPLING", "DISTRIBUTING", "DISTRIBUTING COUPLING", "EQUATION", "KINEMATIC", "KINEMATIC COUPLING",
       "MPC", "RIGID BODY", "TIE"},
      "Join parts of the mesh through shared nodes.");
  add({"NONSTRUCTURAL MASS"}, "DENSITY= on *SHELL SECTION adds a mass per unit area.");
  add({"DISTRIBUTION", "DISTRIBUTION TABLE", "SECTION CONTROLS", "USER ELEMENT"});
  add({"BULK VISCOSITY", "FIXED MASS SCALING", "VARIABLE MASS SCALING"});
  add({"IMPERFECTION", "MODEL CHANGE", "PARAMETER", "PHYSICAL CONSTANTS", "TEMPERATURE", "TRANSFORM"});
}

}  // namespace

const std::vector<Keyword>& keywords() {
  static const std::vector<Keyword> table = [] {
    std::vector<Keyword> all;
    for (const auto add : {add_mesh_cards, add_property_cards, add_step_cards, add_load_cards,
                           add_output_cards, add_ignored_cards, add_unsupported_cards}) {
      add(all);
    }
    return all;
  }();
  return table;
}

}  // namespace nacre::deck
