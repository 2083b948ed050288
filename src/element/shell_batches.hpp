#pragma once

#include "element/shell_checks.hpp"
#include "element/shell_setup.hpp"

namespace nacre::NACRE_ISA::shell {

/// The `ShellKernels` of a shape.
template <class Shape>
struct Batches {
  static constexpr int corners = Shape::corners;

  static constexpr ShellKernels kernels() {
    return {corners,
            sizeof(Constants<Shape>) / sizeof(Pack),
            sizeof(Magnitudes<Shape>) / sizeof(Pack),
            sizeof(Recovery<Shape>) / sizeof(Pack),
            sizeof(Coupling<Shape>) / sizeof(Pack),
            prepare_batch,
            set_drill,
            moments,
            residual,
            tangent,
            scales,
            audit,
            strains};
  }

  template <class Work>
  NACRE_INLINE static void for_parts(const ShellBatch& batch, const Work& work) {
    for (int number = 0; number < Part<Shape>::count; ++number) work(Part<Shape>(batch, number));
  }

  static void prepare_batch(const ShellBatch& batch, const ShellDefinition<double>* definitions,
                            MassScaling scaling, ShellProperties<double>* properties) {
    for_parts(batch, [&](const Part<Shape>& part) {
      const auto shell =
          gather<ShellDefinition<Pack>>([&](int lane) { return definitions + part.element(lane); });
      part.write(prepare(part, shell, scaling), properties);
    });
  }

  static void set_drill(const ShellBatch& batch, const double* stiffnesses) {
    for_parts(batch, [&](const Part<Shape>& part) {
      Constants<Shape>& c = part.constants();
      for (int lane = 0; lane < lanes; ++lane) c.drill[lane] = stiffnesses[part.element(lane)];
      const Vec normal = cross(c.surface[x_r], c.surface[x_s]);
      c.drill = Shape::drill_weight * c.drill / (4.0 * dot(normal, normal));
    });
  }

  static void moments(const ShellBatch& batch, ShellMoments<double>* output) {
    for_parts(batch, [&](const Part<Shape>& part) { part.write(moments_of(part), output); });
  }

  [[gnu::flatten]] static void residual(const ShellBatch& batch, const NodeArrays& nodes,
                                        CornerLoad<double>* loads, ShellFault* faults) {
    for_parts(batch, [&](const Part<Shape>& part) {
      State<Shape> state(part, nodes);
      find_faults(part, state, faults);
      if (part.is_damped()) state.add_damping(state.velocities(part, nodes));
      const CornerPairs<Shape> physical = state.forces(state.stresses);
      const CornerPairs<Shape> inertia = state.inertia_forces();
      const PerCorner<Shape, CornerLoad<Pack>> drill = state.drill_loads();
      for (int i = 0; i < corners; ++i) {
        const Vec on_director = inertia.director[i] + physical.director[i];
        part.write(CornerLoad<Pack>{inertia.position[i] + physical.position[i] + drill[i].u,
                                    cross(state.directors[i], on_director) + drill[i].phi},
                   loads, i);
      }
    });
  }

  [[gnu::flatten]] static void tangent(const ShellBatch& batch, const NodeArrays& nodes,
                                       const TangentWeights& weights, CornerBlock<double>* blocks) {
    for_parts(batch, [&](const Part<Shape>& part) {
      State<Shape> state(part, nodes);
      if (blocks != nullptr && part.is_damped()) state.add_damping(state.velocities(part, nodes));
      Tangent<Shape> element(part, nodes, state);
      if (blocks != nullptr) element.differentiate_motion(part, nodes, weights);
      const auto write = [&](int i, int j, const Block& k) {
        scatter(element.weighted(i, j, k),
                [&](int lane) { return blocks + (part.element(lane) * corners + i) * corners + j; });
      };
      auto& magnitudes = part.template stored<Magnitudes<Shape>>(&ShellBatch::stiffness_magnitudes);
      for (int i = 0; i < corners; ++i) {
        for (int j = 0; j <= i; ++j) {
          const Block k = element.internal(i, j);
          if (blocks == nullptr) {
            magnitudes[Symmetric<corners>::at(i, j)] = {magnitude(k.uu), magnitude(k.up), magnitude(k.pu),
                                                        magnitude(k.pp)};
            continue;
          }
          write(i, j, k);
          if (j != i) write(j, i, transposed(k));
        }
      }
    });
  }

  [[gnu::flatten]] static void scales(const ShellBatch& batch, const NodeArrays& nodes,
                                      CornerScales<double>* output) {
    for_parts(batch, [&](const Part<Shape>& part) { write_scales(part, nodes, output); });
  }

  [[gnu::flatten]] static void audit(const ShellBatch& batch, const NodeArrays& nodes,
                                     CornerAudit<double>* output) {
    for_parts(batch, [&](const Part<Shape>& part) { write_audit(part, nodes, output); });
  }

  [[gnu::flatten]] static void strains(const ShellBatch& batch, const NodeArrays& nodes, double length,
                                       ElementStrains<double>* output) {
    for_parts(batch, [&](const Part<Shape>& part) {
      // The next part's data follow this one's.
      prefetch(&part.recovery() + 1);
      prefetch(&(&part.constants() + 1)->surface);
      prefetch(&(&part.constants() + 1)->directors);
      ElementStrains<Pack> found =
          part.recovery().strains(State<Shape>(part, nodes).strains, part.coupling() != nullptr);
      found.centre.curvature = (1 / length) * found.centre.curvature;
      NACRE_UNROLL
      for (SectionStrains<Pack>& corner : found.corners) corner.curvature = (1 / length) * corner.curvature;
      part.write(found, output);
    });
  }
};

}  // namespace nacre::NACRE_ISA::shell
