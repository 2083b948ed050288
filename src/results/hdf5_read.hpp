#pragma once

#include <string>
#include <vector>

#include "results/hdf5.hpp"

namespace nacre::hdf5 {

/// A dataset that is a list or a table. Anything unexpected in it is a `Failure`.
class Dataset {
 public:
  Dataset(hid_t parent, const std::string& path);

  operator hid_t() const { return handle_; }
  [[nodiscard]] Shape shape() const { return shape_; }

  /// Fails unless the dataset has the columns of `block`, and at least its rows.
  void require(Shape block) const;
  void read(hsize_t first_row, Shape block, hid_t type, void* values) const;

  /// The leading rows.
  template <Number T>
  [[nodiscard]] std::vector<T> read(Shape block) const {
    require(block);
    std::vector<T> values(block.size());
    read(0, block, type_of<T>(), values.data());
    return values;
  }

  template <Number T>
  [[nodiscard]] std::vector<T> read_list() const {
    return read<T>({shape_.rows});
  }

  [[nodiscard]] std::vector<std::string> read_texts() const;

 private:
  std::string path_;
  Handle handle_;
  Shape shape_;
};

[[nodiscard]] Handle open_group(hid_t parent, const std::string& path);
/// The groups on the way to it have to exist.
[[nodiscard]] bool has_object(hid_t parent, const std::string& path);
[[nodiscard]] bool has_attribute(hid_t object, const char* name);

/// Reads an attribute that holds one value.
void read_attribute(hid_t object, const char* name, hid_t type, void* value);

template <Number T>
[[nodiscard]] T read_attribute(hid_t object, const char* name) {
  T value{};
  read_attribute(object, name, type_of<T>(), &value);
  return value;
}

[[nodiscard]] std::vector<std::string> read_texts_attribute(hid_t object, const char* name);
[[nodiscard]] std::string read_text_attribute(hid_t object, const char* name);

}  // namespace nacre::hdf5
