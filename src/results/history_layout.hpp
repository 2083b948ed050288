#pragma once

#include <cstdint>
#include <vector>

#include "results/fields.hpp"
#include "results/hdf5_write.hpp"

namespace nacre {

/// /history and its numbered groups. A sample is only copied to memory; a batch of them is then committed as
/// a frame is. The caller flushes between the two stages.
class HistoryLayout {
 public:
  HistoryLayout(hid_t file, const Model& model);

  /// Keeps what the step's requests want of this increment, if anything. Makes no call of HDF5.
  void sample(const Frame& state, bool ends_step);
  /// If so, the batch has to be committed before the next `sample`.
  [[nodiscard]] bool is_full() const { return increments_ == batch_size_; }
  [[nodiscard]] bool is_empty() const { return increments_ == 0; }

  [[nodiscard]] std::uint64_t bytes_of_next_chunks() const;
  /// Stage 1: the batch's rows, which readers ignore as yet.
  void append();
  /// Stage 2: raises each group's count, which commits them.
  void count();

 private:
  template <class T>
  struct Column {
    hdf5::Series series;
    std::vector<T> batch{};
  };

  /// The first has the energies. Steps that ask for the same share one of the others.
  struct Group {
    std::vector<Index> nodes{}, elements{};
    FieldKeys keys{};
    double planned_samples = 0;
    std::vector<Column<double>> reals{};           ///< the times, and then the energies or each key's field
    std::vector<Column<std::int64_t>> integers{};  ///< the steps and the increments
    hdf5::Handle counter{};
    std::int64_t committed = 0;

    [[nodiscard]] hsize_t waiting() const { return reals.front().batch.size(); }
    /// False if this is the last sample over again.
    bool start_sample(const Increment& increment);
  };

  struct Order {
    std::size_t group;
    std::int64_t interval;
  };

  void plan(const Model& model);
  void create(hid_t parent, const Model& model, Group& group) const;

  std::size_t batch_size_;
  std::size_t increments_ = 0;
  std::vector<Group> groups_;
  std::vector<std::vector<Order>> orders_;  ///< of each step
};

}  // namespace nacre
