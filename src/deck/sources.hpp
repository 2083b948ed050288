#pragma once

#include <deque>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "nacre/core/types.hpp"

namespace nacre::deck {

/// A line of one of the deck's files. Lines count from 1, and 0 stands for the whole file.
struct Place {
  Index file = 0;
  Index line = 0;
};

/// The files of a deck, and all that is said about their lines. Views of a file's text stay valid.
class Sources {
 public:
  /// Reads a file and returns its number. `named_at` is the *INCLUDE line, for any file but the first.
  Index load(const std::filesystem::path& path, Place named_at = {});

  [[nodiscard]] const std::filesystem::path& path(Index file) const { return files_[file].path; }
  [[nodiscard]] std::string_view text(Index file) const { return files_[file].text; }

  /// "file:line"
  [[nodiscard]] std::string where(Place place) const;

  /// The place, the first line of `text` as the cause, the deck's line, and the rest of `text` as the fix.
  [[nodiscard]] std::string error_message(Place place, std::string_view text) const;

  /// Throws `InputError` with that message.
  [[noreturn]] void fail(Place place, std::string_view text) const;

  /// Keeps a notice, unless the same text was given before.
  void notify(Severity severity, Place place, const std::string& text);
  [[nodiscard]] const std::vector<Notice>& notices() const { return notices_; }

 private:
  struct File {
    std::filesystem::path path;
    std::string text;
  };

  std::deque<File> files_;
  std::size_t bytes_ = 0;
  std::vector<Notice> notices_;
  std::set<std::string> said_;
};

}  // namespace nacre::deck
