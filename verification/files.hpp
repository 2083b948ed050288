#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Each throws `WriteError` if the system refuses.

namespace nacre::verification {

void write_file(const std::filesystem::path& file, std::string_view bytes);
/// Empty if there is no such file.
[[nodiscard]] std::string read_file(const std::filesystem::path& file);

/// A new folder under TMPDIR, removed with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace nacre::verification
