#include "linalg/pages.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <memory>
#include <new>
#include <utility>

namespace nacre {
namespace {

constexpr std::size_t page = 4096;
constexpr std::size_t huge_page = 512 * page;

}  // namespace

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

void Pages::touch(Team& team) {
  if (std::exchange(touched_, true)) return;
  team.for_each(static_cast<int>((bytes_ + huge_page - 1) / huge_page), [&](int i) {
    const std::size_t first = i * huge_page;
    for (std::size_t at = first; at < std::min(first + huge_page, bytes_); at += page) as<char>()[at] = 0;
  });
}

void Pages::release() {
  madvise(data_, bytes_, MADV_DONTNEED);
  touched_ = false;
}

}  // namespace nacre
