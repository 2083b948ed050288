#include "results/hdf5.hpp"

#include <array>
#include <string>
#include <string_view>

namespace nacre::hdf5 {

void fail() {
  std::string cause = "unknown HDF5 error";
  const auto keep_innermost = [](unsigned depth, const H5E_error2_t* error, void* text) -> herr_t {
    if (depth == 0 && error->desc != nullptr) *static_cast<std::string*>(text) = error->desc;
    return 0;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep_innermost, &cause);

  // A failed system call is described by a dump of its arguments around the system's own message.
  constexpr std::string_view marker = "error message = '";
  if (const auto at = cause.find(marker); at != std::string::npos) {
    cause.erase(0, at + marker.size());
    cause = cause.substr(0, cause.find('\''));
  }
  throw Failure(cause);
}

Silence::Silence() {
  H5Eget_auto2(H5E_DEFAULT, &handler_, &handler_data_);
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
}

Silence::~Silence() {
  H5Eset_auto2(H5E_DEFAULT, handler_, handler_data_);
}

Handle make_space(Shape shape) {
  const std::array extent{shape.rows, shape.columns};
  return Handle(H5Screate_simple(shape.rank(), extent.data(), nullptr));
}

Handle select_rows(hid_t dataset, hsize_t first_row, Shape block) {
  Handle space(H5Dget_space(dataset));
  const std::array<hsize_t, 2> start{first_row, 0};
  const std::array count{block.rows, block.columns};
  check(H5Sselect_hyperslab(space, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr));
  return space;
}

Handle unlocked_file_access() {
  Handle access(H5Pcreate(H5P_FILE_ACCESS));
  check(H5Pset_fapl_sec2(access));
  check(H5Pset_file_locking(access, false, true));
  return access;
}

}  // namespace nacre::hdf5
