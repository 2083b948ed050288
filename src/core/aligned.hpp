#pragma once

#include <cstddef>
#include <vector>

namespace nacre {

inline constexpr std::size_t huge_page = std::size_t{2} << 20U;

/// On a cache line, so that no vector load straddles two; a large block on huge pages.
[[nodiscard]] void* allocate_aligned(std::size_t bytes);
void free_aligned(void* data, std::size_t bytes);

template <class T>
struct AlignedAllocator {
  using value_type = T;

  AlignedAllocator() = default;
  template <class U>
  explicit AlignedAllocator(const AlignedAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_aligned(count * sizeof(T))); }
  void deallocate(T* data, std::size_t count) { free_aligned(data, count * sizeof(T)); }
  bool operator==(const AlignedAllocator&) const = default;
};

template <class T>
using AlignedVector = std::vector<T, AlignedAllocator<T>>;

using Vector = AlignedVector<double>;

}  // namespace nacre
