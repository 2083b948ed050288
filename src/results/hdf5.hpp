#pragma once

#include <hdf5.h>

#include <concepts>
#include <cstdint>
#include <utility>

#include "nacre/core/error.hpp"

// A thin layer on the C API of HDF5: ownership, errors, and values of our few types.

namespace nacre::hdf5 {

/// An HDF5 call failed, or found something other than what was asked for.
class Failure : public Error {
 public:
  using Error::Error;
};

/// Throws `Failure` with the innermost cause on this thread's error stack.
[[noreturn]] void fail();

template <std::signed_integral Status>
Status check(Status status) {
  if (status < 0) fail();
  return status;
}

/// While it lives, HDF5 prints no error stack on this thread.
class Silence {
 public:
  Silence();
  Silence(const Silence&) = delete;
  Silence& operator=(const Silence&) = delete;
  ~Silence();

 private:
  H5E_auto2_t handler_ = nullptr;
  void* handler_data_ = nullptr;
};

/// Owns an identifier of any kind.
class Handle {
 public:
  Handle() = default;
  /// Takes the result of the call that made the identifier. Throws `Failure` if that failed.
  explicit Handle(hid_t id) : id_(check(id)) {}
  Handle(Handle&& other) noexcept : id_(other.release()) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Handle() {
    if (id_ >= 0) H5Idec_ref(id_);
  }

  operator hid_t() const { return id_; }

  /// Gives up the identifier without closing it.
  hid_t release() { return std::exchange(id_, H5I_INVALID_HID); }

 private:
  hid_t id_ = H5I_INVALID_HID;
};

template <class T>
concept Number = std::same_as<T, double> || std::same_as<T, std::int64_t> || std::same_as<T, std::uint8_t>;

template <Number T>
[[nodiscard]] hid_t type_of() {
  if constexpr (std::same_as<T, double>) return H5T_NATIVE_DOUBLE;
  if constexpr (std::same_as<T, std::int64_t>) return H5T_NATIVE_INT64;
  return H5T_NATIVE_UINT8;
}

/// A list if `columns` is 0, else a table.
struct Shape {
  hsize_t rows = 0;
  hsize_t columns = 0;

  [[nodiscard]] int rank() const { return columns == 0 ? 1 : 2; }
  [[nodiscard]] hsize_t size() const { return columns == 0 ? rows : rows * columns; }
  bool operator==(const Shape&) const = default;
};

[[nodiscard]] Handle make_space(Shape shape);
/// The space of `dataset`, with `block.rows` whole rows selected from `first_row` on.
[[nodiscard]] Handle select_rows(hid_t dataset, hsize_t first_row, Shape block);

/// Access without HDF5's own lock, under which a writer refuses every reader.
[[nodiscard]] Handle unlocked_file_access();

}  // namespace nacre::hdf5
