#include "core/aligned.hpp"

#include <sys/mman.h>

#include <new>

namespace nacre {
namespace {

std::align_val_t alignment_for(std::size_t bytes) {
  return std::align_val_t{bytes < huge_page ? 64 : huge_page};
}

}  // namespace

void* allocate_aligned(std::size_t bytes) {
  void* data = ::operator new(bytes, alignment_for(bytes));
  if (bytes >= huge_page) madvise(data, bytes, MADV_HUGEPAGE);
  return data;
}

void free_aligned(void* data, std::size_t bytes) {
  ::operator delete(data, alignment_for(bytes));
}

}  // namespace nacre
