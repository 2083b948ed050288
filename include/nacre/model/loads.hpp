#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "nacre/core/types.hpp"

// What drives a model. A node's degrees of freedom are 0-2 (translations) and 3-5 (rotations).

namespace nacre {

/// A factor that varies with time t.
struct Amplitude {
  enum class Shape {
    tabular,      ///< linear between `points`, and constant outside them
    smooth_step,  ///< likewise, but blended by 10 s³ - 15 s⁴ + 6 s⁵
    periodic,     ///< offset + Σ A_n cos n w (t - start) + B_n sin n w (t - start), from `start` on
    decay,        ///< offset + height exp(-(t - start) / decay_time), from `start` on
  };

  std::string name{};
  Shape shape = Shape::tabular;
  std::vector<std::array<double, 2>> points{};  ///< (t, factor) ascending in t, or the (A_n, B_n) from n = 1
  bool of_total_time = false;                   ///< else t is the step's time
  /// Where a table drives a displacement or a velocity in a dynamic step, each inner corner is rounded over
  /// this share of its shorter neighbouring interval, on both sides.
  double smoothing = 0.25;
  double start = 0, offset = 0;  ///< before `start`, the factor is `offset`
  double circular_frequency = 0;
  double height = 0, decay_time = 0;
};

/// How a magnitude varies through its step. With neither member it acts in full from the start.
struct Variation {
  std::optional<Index> amplitude{};  ///< multiplies the magnitude
  std::optional<double>
      ramp_from{};  ///< the value at the start, from which it goes linearly to the magnitude
};

/// Holds or drives one degree of freedom. Under nonlinear geometry, the change of a node's rotations since
/// the start of the step is a rotation vector, applied on top of its orientation then.
struct Support {
  enum class Kind {
    displacement,  ///< a total. With no variation it is reached linearly, from where the node is.
    velocity,
    acceleration,
    current,  ///< stays where the step finds it
  };

  Index node = 0;
  int dof = 0;
  double value = 0;
  Kind kind = Kind::displacement;
  Variation variation{};
};

/// A force or moment. Repeats add up.
struct PointLoad {
  Index node = 0;
  int dof = 0;
  double magnitude = 0;
  Variation variation{};
  bool follower = false;  ///< turns with the node
};

/// A load on elements. Repeats add up.
struct DistributedLoad {
  enum class Type {
    pressure,              ///< along the normal
    hydrostatic_pressure,  ///< the magnitude at `full_level`, and none from `zero_level` up
    viscous_pressure,      ///< -magnitude times the normal velocity
    traction,              ///< per unit area, along `direction`
    shear_traction,        ///< per unit area, along the projection of `direction` on the surface
    gravity,               ///< an acceleration along `direction`
    body_force,            ///< per unit volume, along `direction`
    centrifugal,           ///< the magnitude is omega², about `direction` through `origin`
    edge_traction,         ///< per unit length, along `direction`
    edge_normal,           ///< per unit length, in the surface and into the element
    edge_shear,            ///< per unit length, along the edge in the order of the nodes
    edge_transverse,       ///< per unit length, along the normal
    edge_moment,           ///< per unit length, about the edge in the order of the nodes
  };

  Type type = Type::pressure;
  std::vector<Index> elements{};
  double magnitude = 0;
  Variation variation{};
  Point direction{};  ///< of any length but zero
  Point origin{};
  std::vector<Index> masses{};  ///< the point masses on which gravity or a centrifugal load acts too
  int edge = 0;                 ///< from this corner to the next
  double zero_level = 0, full_level = 0;  ///< values of the current Z
  bool follower = true;                   ///< a traction or edge load turns with the surface
  bool constant_resultant = false;        ///< a traction or edge load is per unit of the reference size
};

struct InitialVelocity {
  Index node = 0;
  int dof = 0;
  double value = 0;
};

}  // namespace nacre
