#pragma once

#include <array>
#include <vector>

#include "analysis/nodal_groups.hpp"
#include "assembly/scatter.hpp"
#include "results/fields.hpp"

namespace nacre {

/// Rows are written in the mesh's order, which is not theirs. Fetching them this far ahead spares the wait.
inline constexpr Index rows_ahead = 12;

/// Section forces, strains and stresses at the centres of elements, and their averages at nodes.
class SectionFields {
 public:
  /// `keys` are the `tracked_fields`.
  SectionFields(const Model& model, const ShellMesh& mesh, const FieldKeys& keys);
  SectionFields(const SectionFields&) = delete;
  SectionFields& operator=(const SectionFields&) = delete;

  /// Allocates nothing.
  void update(const NodeArrays& nodes);
  /// Valid for as long as this object lives.
  [[nodiscard]] FieldView view(FieldKey key) const;

 private:
  /// The fields of one location, in the model's numbering. One that is not tracked has no components.
  class Tables {
   public:
    Tables(const Model& model, const FieldKeys& keys, Location location);

    [[nodiscard]] FieldView view(Field field) const;
    void prefetch(Index item) const;
    /// Sets, or adds to, all that is linear in the strains.
    template <bool adds>
    void put(Index item, const Laminate& section, const SectionStrains<double>& strains);
    /// Computes the von Mises stresses from those sums, and returns the largest.
    double finish(Index item, int plies);
    /// Leaves the item with no value but MISES.
    void keep_only_mises(Index item, double mises);

   private:
    struct Table {
      std::size_t components = 0;
      std::vector<double> values;
    };

    /// Null if the field is not tracked.
    [[nodiscard]] double* row(Field field, Index item);

    std::array<Table, section_field_count> tables_;
  };

  void average(Index node);

  const ShellMesh& mesh_;
  NodalGroups groups_;
  ScatterPlan plan_;
  Scatter<SectionStrains<double>> scatter_;
  AlignedVector<SectionStrains<double>> sums_;  ///< of each share
  Tables at_nodes_, at_elements_;
};

}  // namespace nacre
