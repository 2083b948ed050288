#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "nacre/core/types.hpp"

namespace nacre {

[[nodiscard]] std::filesystem::path partial_name_of(const std::filesystem::path& final_name);

/// Owns a POSIX file descriptor, or none if it is negative.
class Descriptor {
 public:
  explicit Descriptor(int descriptor) : descriptor_(descriptor) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  [[nodiscard]] int get() const { return descriptor_; }

 private:
  int descriptor_;
};

/// NAME.partial.EXT as the operating system sees it: its name, lock, disk space and syncs.
/// Every failure is a `WriteError`.
class PartialFile {
 public:
  /// Creates it empty. One that a stopped run left is renamed aside, with a notice.
  explicit PartialFile(const std::filesystem::path& final_name);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const std::vector<Notice>& notices() const { return notices_; }

  /// Keeps other writers out, and lets readers in, for as long as this object lives.
  void lock();
  /// Makes sure that no write within this range can fail for lack of room.
  void reserve(std::uint64_t offset, std::uint64_t bytes);
  /// Gives back what was reserved beyond `size`.
  void trim(std::uint64_t size);
  /// Starts writing to the disk without waiting for it, so that the next `sync` is short.
  void start_write_back();
  void sync();
  /// Moves the file onto the final name, durably.
  void publish();
  void remove();

 private:
  std::filesystem::path final_name_;
  std::filesystem::path path_;
  std::vector<Notice> notices_;
  Descriptor descriptor_;
};

}  // namespace nacre
