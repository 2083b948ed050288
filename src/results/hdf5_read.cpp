#include "results/hdf5_read.hpp"

#include <array>
#include <string_view>

namespace nacre::hdf5 {
namespace {

std::size_t count_of(hid_t space) {
  return static_cast<std::size_t>(check(H5Sget_simple_extent_npoints(space)));
}

/// `read` fills a buffer with `count` padded texts of this type.
template <class Read>
std::vector<std::string> read_padded(const std::string& name, hid_t type, std::size_t count, Read read) {
  if (H5Tget_class(type) != H5T_STRING || H5Tis_variable_str(type) != 0) {
    throw Failure(name + " is not text of fixed length");
  }
  const std::size_t width = H5Tget_size(type);
  std::string bytes(count * width, '\0');
  check(read(bytes.data()));
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < count; ++i) {
    const std::string_view padded = std::string_view(bytes).substr(i * width, width);
    texts.emplace_back(padded.substr(0, padded.find_last_not_of('\0') + 1));
  }
  return texts;
}

}  // namespace

Dataset::Dataset(hid_t parent, const std::string& path) : path_(path) {
  // Without a cache, reading a few rows of a chunk reads only those rows.
  const Handle access(H5Pcreate(H5P_DATASET_ACCESS));
  check(H5Pset_chunk_cache(access, 0, 0, H5D_CHUNK_CACHE_W0_DEFAULT));
  handle_ = Handle(H5Dopen2(parent, path.c_str(), access));

  const Handle space(H5Dget_space(handle_));
  std::array<hsize_t, H5S_MAX_RANK> extent{};
  const int rank = check(H5Sget_simple_extent_dims(space, extent.data(), nullptr));
  shape_ = {extent[0], extent[1]};
  if (rank != shape_.rank()) throw Failure(path_ + " is neither a list nor a table");
}

void Dataset::require(Shape block) const {
  if (shape_.columns != block.columns) throw Failure(path_ + " has the wrong number of columns");
  if (shape_.rows < block.rows) throw Failure(path_ + " has too few rows");
}

void Dataset::read(hsize_t first_row, Shape block, hid_t type, void* values) const {
  require({first_row + block.rows, block.columns});
  if (block.rows == 0) return;
  check(
      H5Dread(handle_, type, make_space(block), select_rows(handle_, first_row, block), H5P_DEFAULT, values));
}

std::vector<std::string> Dataset::read_texts() const {
  const Handle type(H5Dget_type(handle_));
  return read_padded(path_, type, shape_.size(), [&](char* bytes) {
    return H5Dread(handle_, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, bytes);
  });
}

Handle open_group(hid_t parent, const std::string& path) {
  return Handle(H5Gopen2(parent, path.c_str(), H5P_DEFAULT));
}

bool has_object(hid_t parent, const std::string& path) {
  return check(H5Lexists(parent, path.c_str(), H5P_DEFAULT)) > 0;
}

bool has_attribute(hid_t object, const char* name) {
  return check(H5Aexists(object, name)) > 0;
}

void read_attribute(hid_t object, const char* name, hid_t type, void* value) {
  const Handle attribute(H5Aopen(object, name, H5P_DEFAULT));
  if (count_of(Handle(H5Aget_space(attribute))) != 1) throw Failure(std::string(name) + " is not one number");
  check(H5Aread(attribute, type, value));
}

std::vector<std::string> read_texts_attribute(hid_t object, const char* name) {
  const Handle attribute(H5Aopen(object, name, H5P_DEFAULT));
  const Handle type(H5Aget_type(attribute));
  return read_padded(name, type, count_of(Handle(H5Aget_space(attribute))),
                     [&](char* bytes) { return H5Aread(attribute, type, bytes); });
}

std::string read_text_attribute(hid_t object, const char* name) {
  const std::vector<std::string> texts = read_texts_attribute(object, name);
  if (texts.size() != 1) throw Failure(std::string(name) + " is not one text");
  return texts.front();
}

}  // namespace nacre::hdf5
