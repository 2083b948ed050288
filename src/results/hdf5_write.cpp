#include "results/hdf5_write.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace nacre::hdf5 {
namespace {

/// Texts padded with zeros to one width.
struct PaddedTexts {
  PaddedTexts(std::span<const std::string_view> texts, H5T_cset_t set) {
    std::size_t width = 1;
    for (const std::string_view text : texts) width = std::max(width, text.size());
    for (const std::string_view text : texts) bytes.append(text).append(width - text.size(), '\0');
    check(H5Tset_size(type, width));
    check(H5Tset_strpad(type, H5T_STR_NULLPAD));
    check(H5Tset_cset(type, set));
  }

  Handle type{H5Tcopy(H5T_C_S1)};
  std::string bytes;
};

Handle dataset_properties() {
  Handle properties(H5Pcreate(H5P_DATASET_CREATE));
  check(H5Pset_obj_track_times(properties, false));
  check(H5Pset_fill_time(properties, H5D_FILL_TIME_NEVER));
  return properties;
}

}  // namespace

void set_group_properties(hid_t properties) {
  constexpr unsigned most_in_header = 32;  // spares each of our groups a heap and a B-tree
  check(H5Pset_obj_track_times(properties, false));
  check(H5Pset_link_phase_change(properties, most_in_header, most_in_header));
  check(H5Pset_attr_phase_change(properties, most_in_header, most_in_header));
}

Handle create_group(hid_t parent, const char* name) {
  const Handle properties(H5Pcreate(H5P_GROUP_CREATE));
  set_group_properties(properties);
  return Handle(H5Gcreate2(parent, name, H5P_DEFAULT, properties, H5P_DEFAULT));
}

void link(hid_t object, hid_t parent, const char* name) {
  check(H5Olink(object, parent, name, H5P_DEFAULT, H5P_DEFAULT));
}

Handle write_dataset(hid_t parent, const char* name, hid_t type, Shape shape, const void* values) {
  Handle dataset(
      H5Dcreate2(parent, name, type, make_space(shape), H5P_DEFAULT, dataset_properties(), H5P_DEFAULT));
  if (shape.rows > 0) check(H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
  return dataset;
}

Handle write_dataset(hid_t parent, const char* name, std::span<const std::string_view> texts) {
  const PaddedTexts padded(texts, H5T_CSET_UTF8);
  return write_dataset(parent, name, padded.type, {texts.size()}, padded.bytes.data());
}

Handle write_attribute(hid_t object, const char* name, hid_t type, hid_t space, const void* values) {
  Handle attribute(H5Acreate2(object, name, type, space, H5P_DEFAULT, H5P_DEFAULT));
  check(H5Awrite(attribute, type, values));
  return attribute;
}

void write_attribute(hid_t object, const char* name, std::string_view text, H5T_cset_t set) {
  const PaddedTexts padded({&text, 1}, set);
  write_attribute(object, name, padded.type, Handle(H5Screate(H5S_SCALAR)), padded.bytes.data());
}

void write_attribute(hid_t object, const char* name, std::span<const std::string_view> texts) {
  const PaddedTexts padded(texts, H5T_CSET_UTF8);
  write_attribute(object, name, padded.type, make_space({texts.size()}), padded.bytes.data());
}

void write_attribute(hid_t object, const char* name, const std::vector<std::string>& texts) {
  write_attribute(object, name, std::vector<std::string_view>(texts.begin(), texts.end()));
}

Series::Series(hid_t parent, const char* name, hid_t type, Shape block, hsize_t blocks_per_chunk)
    : type_(type),
      block_(block),
      blocks_per_chunk_(blocks_per_chunk),
      chunk_bytes_(blocks_per_chunk * block.size() * H5Tget_size(type)) {
  const std::array<hsize_t, 2> empty{0, block.columns};
  const std::array<hsize_t, 2> largest{H5S_UNLIMITED, block.columns};
  const Handle space(H5Screate_simple(block.rank(), empty.data(), largest.data()));

  const Handle creation = dataset_properties();
  const std::array chunk{blocks_per_chunk * block.rows, block.columns};
  check(H5Pset_chunk(creation, block.rank(), chunk.data()));
  const Handle access(H5Pcreate(H5P_DATASET_ACCESS));
  check(H5Pset_chunk_cache(access, 0, 0, H5D_CHUNK_CACHE_W0_DEFAULT));
  dataset_ = Handle(H5Dcreate2(parent, name, type, space, H5P_DEFAULT, creation, access));
}

std::uint64_t Series::bytes_of_next_chunks(hsize_t count) const {
  const auto chunks_of = [&](hsize_t blocks) { return (blocks + blocks_per_chunk_ - 1) / blocks_per_chunk_; };
  return (chunks_of(blocks_ + count) - chunks_of(blocks_)) * chunk_bytes_;
}

void Series::resize(hsize_t blocks) {
  const std::array extent{blocks * block_.rows, block_.columns};
  check(H5Dset_extent(dataset_, extent.data()));
  extent_ = blocks;
}

void Series::trim() {
  if (extent_ > blocks_) resize(blocks_);
}

void Series::append(const void* blocks, hsize_t count) {
  const hsize_t unit = grows_by_chunks_ ? blocks_per_chunk_ : 1;
  if (blocks_ + count > extent_) resize((blocks_ + count + unit - 1) / unit * unit);
  const Shape added{count * block_.rows, block_.columns};
  const Handle rows = select_rows(dataset_, blocks_ * block_.rows, added);
  check(H5Dwrite(dataset_, type_, make_space(added), rows, H5P_DEFAULT, blocks));
  blocks_ += count;
}

}  // namespace nacre::hdf5
