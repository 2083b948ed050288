#include "cli/console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "nacre/core/error.hpp"

namespace nacre::cli {
namespace {

/// The length of the character that `text` starts with, or 0 if it is a control or is not UTF-8.
std::size_t printable_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return (lead >= ' ' && lead != 0x7F) || lead == '\n' || lead == '\t' ? 1 : 0;
  if (lead < 0xC0 || lead >= 0xF8) return 0;

  const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (text.size() < length) return 0;
  char32_t code = lead & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xC0) != 0x80) return 0;
    code = code << 6 | static_cast<char32_t>(byte & 0x3F);
  }
  // Below these, a sequence is overlong or one of the controls 0x80 to 0x9F.
  const char32_t least = length == 2 ? 0xA0 : length == 3 ? 0x800 : 0x10000;
  const bool surrogate = code >= 0xD800 && code < 0xE000;
  return code >= least && code <= 0x10FFFF && !surrogate ? length : 0;
}

bool write_to(std::FILE* stream, fmt::string_view format, fmt::format_args values) {
  fmt::memory_buffer text;
  fmt::vformat_to(fmt::appender(text), format, values);
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size();
}

[[noreturn]] void output_failed() {
  throw WriteError("cannot write to standard output: " + std::generic_category().message(errno));
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    if (length > 0) {
      result += text.substr(0, length);
    } else {
      result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::string one_line(std::string_view text) {
  std::string result = printable(text);
  std::ranges::replace_if(
      result, [](char c) { return c == '\n' || c == '\t'; }, ' ');
  return result;
}

void write_output(fmt::string_view format, fmt::format_args values) {
  if (!write_to(stdout, format, values)) output_failed();
}

void flush_output() {
  if (std::fflush(stdout) != 0) output_failed();
}

void write_log(fmt::string_view format, fmt::format_args values) {
  write_to(stderr, format, values);
}

void log_notice(const Notice& notice) {
  log("{}: {}\n", notice.severity == Severity::warning ? "warning" : "note", printable(notice.text));
}

void log_error(std::string_view text) {
  log("error: {}\n", printable(text));
}

}  // namespace nacre::cli
