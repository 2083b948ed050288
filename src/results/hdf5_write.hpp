#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "results/hdf5.hpp"

// Objects carry no time stamps, so equal runs give equal files. Text is of fixed length, which
// keeps it out of the global heap: the one structure that HDF5 reads without a checksum.

namespace nacre::hdf5 {

/// Sets the creation properties that every group has, the root included.
void set_group_properties(hid_t properties);
[[nodiscard]] Handle create_group(hid_t parent, const char* name);
/// Gives `object` one more name.
void link(hid_t object, hid_t parent, const char* name);

Handle write_dataset(hid_t parent, const char* name, hid_t type, Shape shape, const void* values);
Handle write_dataset(hid_t parent, const char* name, std::span<const std::string_view> texts);

template <Number T>
Handle write_dataset(hid_t parent, const char* name, const std::vector<T>& values) {
  return write_dataset(parent, name, type_of<T>(), {values.size()}, values.data());
}

Handle write_attribute(hid_t object, const char* name, hid_t type, hid_t space, const void* values);
void write_attribute(hid_t object, const char* name, std::string_view text, H5T_cset_t set = H5T_CSET_UTF8);
void write_attribute(hid_t object, const char* name, std::span<const std::string_view> texts);
void write_attribute(hid_t object, const char* name, const std::vector<std::string>& texts);

template <Number T>
Handle write_attribute(hid_t object, const char* name, T value) {
  return write_attribute(object, name, type_of<T>(), Handle(H5Screate(H5S_SCALAR)), &value);
}

template <Number T>
void write_attribute(hid_t object, const char* name, const std::vector<T>& values) {
  write_attribute(object, name, type_of<T>(), make_space({values.size()}), values.data());
}

/// A dataset that grows by whole blocks of rows. Blocks go from the caller's memory straight
/// to the file: no chunk is cached or filled.
class Series {
 public:
  Series(hid_t parent, const char* name, hid_t type, Shape block, hsize_t blocks_per_chunk);

  [[nodiscard]] hid_t dataset() const { return dataset_; }
  [[nodiscard]] Shape block() const { return block_; }
  /// The size of the chunks that appending so many blocks would start.
  [[nodiscard]] std::uint64_t bytes_of_next_chunks(hsize_t count = 1) const;

  void append(const void* blocks, hsize_t count = 1);
  /// From now on the dataset grows by whole chunks, which halves the cost of appending a small block.
  void grow_by_chunks() { grows_by_chunks_ = true; }
  /// Drops the rows past the last block.
  void trim();

 private:
  void resize(hsize_t blocks);

  hid_t type_;
  Shape block_;
  hsize_t blocks_per_chunk_;
  std::uint64_t chunk_bytes_;
  hsize_t blocks_ = 0, extent_ = 0;
  bool grows_by_chunks_ = false;
  Handle dataset_;
};

}  // namespace nacre::hdf5
