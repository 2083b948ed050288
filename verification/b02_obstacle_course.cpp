// B02: linear shells, against the MITC4+ and MITC3+ elements in Tables 8 to 13, 15 and 16 of Ko, Lee, Lee and
// Bathe, Computers and Structures 193 (2017) 187-206.

#include <fmt/core.h>

#include "verification/benchmark.hpp"

namespace nacre::verification {
namespace {

struct CourseMesh {
  double thickness;
  int n;
  Meshing meshing;
  Distortion distortion;
};

/// Divides an edge as 1 : 2 : ... : n at `across` = 0, and the opposite edge in the opposite sense.
double graded(int n, double along, double across) {
  const auto g = [n](double x) { return x * (n * x + 1) / (n + 1); };
  return std::lerp(g(along), 1 - g(1 - along), across);
}

// The paper grades the straight edges of the cylinder and the roof, with the finest division where it
// measures. On these two meshes plain MITC4 gives the paper's figures to every digit. The hemisphere's only
// resembles the paper's.

std::array<double, 2> distort_cylinder(int n, double a, double b) {
  return {graded(n, a, b), b};
}

std::array<double, 2> distort_roof(int n, double a, double b) {
  return {graded(n, a, 1 - b), b};
}

std::array<double, 2> distort_hemisphere(int n, double a, double b) {
  return {graded(n, a, b), graded(n, b, a)};
}

/// From the crown of a cylinder along x, with planes of symmetry on its first column and row, and a diaphragm
/// on its last column.
Grid cylindrical_panel(const CourseMesh& mesh, double radius, double length, double angle,
                       const Material& material) {
  const auto surface = [&](double a, double b) {
    const auto [s, t] = mesh.distortion(a, b);
    return Vector3{length * s, radius * std::sin(angle * t), radius * std::cos(angle * t)};
  };
  Grid panel(mesh.n, mesh.n, surface, material, mesh.thickness, mesh.meshing);
  panel.fix_column(0, {0, 4, 5});
  panel.fix_row(0, {1, 3, 5});
  panel.fix_column(mesh.n, {1, 2, 3});
  return panel;
}

// Each of these returns its displacement over the reference solution.

double solve_pinched_cylinder(const CourseMesh& mesh) {
  Grid eighth = cylindrical_panel(mesh, 300, 300, 90 * degree, elastic(3e6, 0.3));
  eighth.fix_row(mesh.n, {2, 3, 4});
  eighth.load(0, 2, -0.25);
  return final_displacements(linear_static(eighth.model))[0][2] / -1.8248e-5;
}

double solve_roof(const CourseMesh& mesh) {
  Grid quarter = cylindrical_panel(mesh, 25, 25, 40 * degree, elastic(4.32e8, 0, 360));
  load_surface(quarter.model,
               {.type = DistributedLoad::Type::gravity, .magnitude = 1, .direction = {0, 0, -1}});
  return final_displacements(linear_static(quarter.model))[quarter.node(0, mesh.n)][2] / -0.3024;
}

/// The tip's width lies along z.
template <int dof>
double solve_twisted_beam(const CourseMesh& mesh) {
  const auto twisted = [](double a, double b) {
    return Vector3{12 * a, 1.1 * (b - 0.5) * std::cos(90 * degree * a),
                   1.1 * (b - 0.5) * std::sin(90 * degree * a)};
  };
  Grid beam(6 * mesh.n, mesh.n, twisted, elastic(29e6, 0.22), mesh.thickness, mesh.meshing);
  const bool is_thick = mesh.thickness > 0.1;
  const Index tip = beam.node(beam.columns, mesh.n / 2);
  beam.fix_column(0);
  beam.load(tip, dof, is_thick ? 1 : 1e-6);
  const double reference = dof == 2 ? (is_thick ? 5.424e-3 : 5.256e-3) : (is_thick ? 1.754e-3 : 1.294e-3);
  return final_displacements(linear_static(beam.model))[tip][dof] / reference;
}

double solve_hemisphere(const CourseMesh& mesh) {
  const double force = 2 * std::pow(mesh.thickness / 0.04, 3);
  const Grid quarter = pinched_hemisphere(mesh.n, mesh.thickness, force, mesh.meshing, mesh.distortion);
  return final_displacements(linear_static(quarter.model))[0][0] / 0.093;
}

struct Obstacle {
  std::string_view name;
  double (*solve)(const CourseMesh&);
  std::array<double, 2> (*distort)(int n, double a, double b) = nullptr;
  Meshing triangles = Meshing::falling_triangles;  ///< the shorter diagonals of the distorted mesh
};

constexpr Obstacle cylinder{"pinched cylinder", solve_pinched_cylinder, distort_cylinder};
constexpr Obstacle roof{"Scordelis-Lo roof", solve_roof, distort_roof, Meshing::triangles};
constexpr Obstacle beam_in_plane{"twisted beam, in plane", solve_twisted_beam<2>};
constexpr Obstacle beam_out_of_plane{"twisted beam, out of plane", solve_twisted_beam<1>};
constexpr Obstacle hemisphere{"hemisphere", solve_hemisphere, distort_hemisphere};

enum Spacing { regular, distorted };

struct PublishedRow {
  Obstacle obstacle;
  double thickness;
  Spacing spacing;
  int n;
  double mitc4_plus, mitc3_plus;
};

constexpr auto published_rows = std::to_array<PublishedRow>({
    {cylinder, 3, regular, 16, 0.9313, 0.9308},
    {cylinder, 3, regular, 32, 0.9878, 0.9847},
    {cylinder, 3, distorted, 16, 0.9321, 0.8986},
    {cylinder, 3, distorted, 32, 0.9886, 0.9734},
    {roof, 0.25, regular, 16, 0.9973, 0.9550},
    {roof, 0.25, regular, 32, 0.9958, 0.9851},
    {roof, 0.25, distorted, 16, 0.9942, 0.9757},
    {roof, 0.25, distorted, 32, 0.9948, 0.9909},
    {beam_in_plane, 0.32, regular, 4, 0.9960, 0.9899},
    {beam_in_plane, 0.32, regular, 8, 0.9968, 0.9947},
    {beam_in_plane, 0.0032, regular, 4, 0.9966, 0.9881},
    {beam_in_plane, 0.0032, regular, 8, 0.9974, 0.9932},
    {beam_out_of_plane, 0.32, regular, 4, 0.9936, 0.9233},
    {beam_out_of_plane, 0.32, regular, 8, 0.9965, 0.9740},
    {beam_out_of_plane, 0.0032, regular, 4, 0.9949, 0.9898},
    {beam_out_of_plane, 0.0032, regular, 8, 0.9975, 0.9951},
    {hemisphere, 0.04, regular, 16, 1.003, 1.004},
    {hemisphere, 0.04, regular, 32, 1.005, 1.003},
    {hemisphere, 0.004, regular, 16, 0.9834, 0.9979},
    {hemisphere, 0.004, regular, 32, 0.9823, 0.9863},
    {hemisphere, 0.04, distorted, 16, 0.9958, 1.009},
    {hemisphere, 0.04, distorted, 32, 1.003, 1.006},
    {hemisphere, 0.004, distorted, 16, 0.9736, 0.9949},
    {hemisphere, 0.004, distorted, 32, 0.9807, 0.9888},
});

void judge_row(const PublishedRow& row, Meshing meshing, double published, Evidence& evidence) {
  Distortion distortion = undistorted;
  if (row.spacing == distorted) distortion = std::bind_front(row.obstacle.distort, row.n);
  const double found = row.obstacle.solve({row.thickness, row.n, meshing, distortion});
  evidence.at_most("target", "distance from 1", std::abs(found - 1), std::abs(published - 1) + 0.03);
  evidence.note(fmt::format("found {:.4f}, published {:.4f}", found, published));
}

}  // namespace

void benchmark_obstacle_course(const Subject& /*subject*/, Evidence& evidence) {
  for (const PublishedRow& row : published_rows) {
    const std::string name = fmt::format("{}, t = {}, {}, N = {}", row.obstacle.name, row.thickness,
                                         row.spacing == distorted ? "distorted" : "regular", row.n);
    evidence.examine(name + ", quadrilaterals",
                     [&] { judge_row(row, Meshing::quads, row.mitc4_plus, evidence); });
    evidence.examine(name + ", triangles",
                     [&] { judge_row(row, row.obstacle.triangles, row.mitc3_plus, evidence); });
  }
}

}  // namespace nacre::verification
