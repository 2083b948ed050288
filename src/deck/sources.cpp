#include "deck/sources.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "deck/limits.hpp"
#include "deck/text.hpp"
#include "nacre/core/error.hpp"

namespace nacre::deck {
namespace {

/// Appends the file to `text`. Stops early once that is past `limit`, or within a line that is too long.
std::error_code read_file(const std::filesystem::path& path, std::size_t limit, std::string& text) {
  const auto close = [](std::FILE* file) { static_cast<void>(std::fclose(file)); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"), close);
  if (!file) return {errno, std::generic_category()};

  std::error_code no_size;  // a pipe has none
  const std::size_t size = std::filesystem::file_size(path, no_size);
  if (!no_size && size > limit) return std::make_error_code(std::errc::file_too_large);
  if (!no_size) text.reserve(size);

  std::array<char, 1 << 16> block{};
  std::size_t unbroken = 0;
  while (unbroken <= 2 * max_line_bytes) {
    const std::string_view part(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get()) != 0) return {errno, std::generic_category()};
    text += part;
    if (text.size() > limit) return std::make_error_code(std::errc::file_too_large);
    if (std::feof(file.get()) != 0) break;
    unbroken = part.find_first_of("\r\n") == std::string_view::npos ? unbroken + part.size() : 0;
  }
  return {};
}

/// Turns CRLF and CR into LF.
void unify_line_ends(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::size_t i = kept; i < text.size(); ++i) {
    if (text[i] != '\r') {
      text[kept++] = text[i];
    } else if (text[i + 1] != '\n') {
      text[kept++] = '\n';
    }
  }
  text.resize(kept);
}

}  // namespace

Index Sources::load(const std::filesystem::path& path, Place named_at) {
  if (files_.size() == max_files) {
    fail(named_at, fmt::format("the deck is past the limit of {} files", max_files));
  }
  File& file = files_.emplace_back(File{.path = path, .text = {}});
  if (const std::error_code error = read_file(path, max_deck_bytes - bytes_, file.text)) {
    fail(named_at, error == std::errc::file_too_large
                       ? fmt::format("the deck is past the limit of {} bytes", max_deck_bytes)
                       : fmt::format("cannot read \"{}\": {}", path.string(), error.message()));
  }
  bytes_ += file.text.size();
  unify_line_ends(file.text);
  return static_cast<Index>(files_.size() - 1);
}

std::string Sources::where(Place place) const {
  const std::string name = path(place.file).string();
  return place.line > 0 ? fmt::format("{}:{}", name, place.line) : name;
}

std::string Sources::error_message(Place place, std::string_view text) const {
  std::string message = fmt::format("{}: error: {}", where(place), take_line(text));
  if (place.line > 0) {
    std::string_view rest = files_[place.file].text;
    for (Index line = 1; line < place.line; ++line) take_line(rest);
    message += fmt::format("\n  {} | {}", place.line, excerpt(trimmed(take_line(rest))));
  }
  while (!text.empty()) message += fmt::format("\n  {}", take_line(text));
  return message;
}

void Sources::fail(Place place, std::string_view text) const {
  throw InputError(error_message(place, text));
}

void Sources::notify(Severity severity, Place place, const std::string& text) {
  if (!said_.insert(text).second) return;
  notices_.push_back({.severity = severity, .text = fmt::format("{}: {}", where(place), text)});
}

}  // namespace nacre::deck
