#pragma once

#include "verification/files.hpp"

namespace nacre {

using Folder = verification::ScratchFolder;
using verification::read_file;

/// Makes the file's folder if need be, and returns `file`.
inline std::filesystem::path save(const std::filesystem::path& file, std::string_view bytes) {
  std::filesystem::create_directories(file.parent_path());
  std::filesystem::remove(file);  // overwriting would make some file systems wait for the disk
  verification::write_file(file, bytes);
  return file;
}

}  // namespace nacre
