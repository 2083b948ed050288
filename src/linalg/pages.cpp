#include "linalg/pages.hpp"

#include <sys/mman.h>

#include <memory>
#include <new>

#include "core/aligned.hpp"

namespace nacre {

Pages::Pages(std::size_t bytes)
    : bytes_(bytes),
      mapping_(mmap(nullptr, bytes + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
  if (mapping_ == MAP_FAILED) throw std::bad_alloc();
  data_ = mapping_;
  std::size_t space = bytes + huge_page;
  std::align(huge_page, bytes, data_, space);
  madvise(data_, bytes_, MADV_HUGEPAGE);
}

Pages::~Pages() {
  munmap(mapping_, bytes_ + huge_page);
}

void Pages::release() {
  madvise(data_, bytes_, MADV_DONTNEED);
}

}  // namespace nacre
