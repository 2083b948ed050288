#pragma once

#include <cstddef>

namespace nacre {

/// Zeroed memory straight from the system, in huge pages where it grants them. A page costs nothing
/// until it is used, and a huge one spares 511 faults and most misses of the address cache.
class Pages {
 public:
  explicit Pages(std::size_t bytes);
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages();

  template <class T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(data_);
  }

  /// Hands the memory back until its next use; its contents are lost.
  void release();

 private:
  void* data_;
  std::size_t bytes_;
  void* mapping_;
};

}  // namespace nacre
