#include "results/partial_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <string>
#include <system_error>

#include "nacre/core/error.hpp"

namespace nacre {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const char* action, const fs::path& file, int code) {
  throw WriteError(
      fmt::format("cannot {} {}: {}", action, file.string(), std::generic_category().message(code)));
}

/// "beam.vtkhdf" and "partial" give "beam.partial.vtkhdf".
fs::path with_infix(const fs::path& file, const std::string& infix) {
  return fs::path(file).replace_filename(file.stem().string() + "." + infix + file.extension().string());
}

bool is_taken(const fs::path& name) {
  std::error_code unreadable;
  return fs::exists(fs::symlink_status(name, unreadable));
}

void move_aside(const fs::path& partial, const fs::path& final_name, std::vector<Notice>& notices) {
  const Descriptor earlier(::open(partial.c_str(), O_RDWR | O_CLOEXEC | O_NONBLOCK));
  if (earlier.get() >= 0 && ::flock(earlier.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw WriteError(
        fmt::format("{} is in use: another run is writing it, or a program has it open. "
                    "Wait for that to end, or give the result another name",
                    partial.string()));
  }
  fs::path aside;
  for (int n = 1; aside.empty() || is_taken(aside); ++n) {
    aside = with_infix(final_name, fmt::format("partial.{}", n));
  }
  if (std::rename(partial.c_str(), aside.c_str()) != 0) fail("rename", partial, errno);
  notices.push_back({Severity::note,
                     fmt::format("{}, left by an earlier run, is now {}", partial.string(), aside.string())});
}

int create(const fs::path& partial, const fs::path& final_name, std::vector<Notice>& notices) {
  // The rename at the end would replace a device, and would fail on a folder after all the work.
  std::error_code unreadable;
  const fs::file_status target = fs::status(final_name, unreadable);
  if (!final_name.has_filename() || (fs::exists(target) && !fs::is_regular_file(target))) {
    throw WriteError(fmt::format("cannot write {}: it is not a regular file", final_name.string()));
  }
  if (is_taken(partial)) move_aside(partial, final_name, notices);
  const int descriptor = ::open(partial.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0) fail("create", partial, errno);
  return descriptor;
}

}  // namespace

fs::path partial_name_of(const fs::path& final_name) {
  return with_infix(final_name, "partial");
}

Descriptor::~Descriptor() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

PartialFile::PartialFile(const fs::path& final_name)
    : final_name_(final_name),
      path_(partial_name_of(final_name)),
      descriptor_(create(path_, final_name_, notices_)) {}

void PartialFile::lock() {
  // The lock is advice: a file system that has none is no reason to refuse the run.
  ::flock(descriptor_.get(), LOCK_SH | LOCK_NB);
}

void PartialFile::reserve(std::uint64_t offset, std::uint64_t bytes) {
  int code = EINTR;
  while (code == EINTR) {
    code = ::posix_fallocate(descriptor_.get(), static_cast<off_t>(offset), static_cast<off_t>(bytes));
  }
  if (code != 0) fail("write", path_, code);
}

void PartialFile::trim(std::uint64_t size) {
  if (::ftruncate(descriptor_.get(), static_cast<off_t>(size)) != 0) fail("write", path_, errno);
}

void PartialFile::start_write_back() {
  // Linux starts the write-back of dirty pages and frees the clean ones. The next frames then reuse those
  // pages, which is several times faster than growing the cache. `sync` reports any error of the disk.
  ::posix_fadvise(descriptor_.get(), 0, 0, POSIX_FADV_DONTNEED);
}

void PartialFile::sync() {
  if (::fdatasync(descriptor_.get()) != 0) fail("write", path_, errno);
}

void PartialFile::publish() {
  if (::fsync(descriptor_.get()) != 0) fail("write", path_, errno);

  struct stat ours {};
  struct stat named {};
  if (::fstat(descriptor_.get(), &ours) != 0 || ::stat(path_.c_str(), &named) != 0 ||
      ours.st_dev != named.st_dev || ours.st_ino != named.st_ino) {
    throw WriteError(fmt::format("{} was moved or deleted during the run", path_.string()));
  }
  if (std::rename(path_.c_str(), final_name_.c_str()) != 0) fail("give the final name to", path_, errno);

  // The result is whole under either name, so a folder that cannot be synced is no failure.
  const Descriptor folder(::open((final_name_.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC));
  ::fsync(folder.get());
}

void PartialFile::remove() {
  ::unlink(path_.c_str());
}

}  // namespace nacre
