#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "nacre/core/types.hpp"

// Results go to standard output; progress and messages go to standard error.

namespace nacre::cli {

/// `text` with control characters, other than line feeds and tabs, and bytes that are not UTF-8 as \xNN.
[[nodiscard]] std::string printable(std::string_view text);
/// The same, with line feeds and tabs as spaces.
[[nodiscard]] std::string one_line(std::string_view text);

/// Both throw `WriteError` if standard output cannot be written.
void write_output(fmt::string_view format, fmt::format_args values);
void flush_output();
/// Never fails: a lost log is no reason to stop a run.
void write_log(fmt::string_view format, fmt::format_args values);

template <class... Values>
void print(fmt::format_string<const Values&...> format, const Values&... values) {
  write_output(format, fmt::make_format_args(values...));
}

template <class... Values>
void log(fmt::format_string<const Values&...> format, const Values&... values) {
  write_log(format, fmt::make_format_args(values...));
}

/// Prints a line of a two-column report.
template <class... Values>
void print_item(std::string_view name, fmt::format_string<const Values&...> format, const Values&... values) {
  print("{:<20}{}\n", name, fmt::vformat(format, fmt::make_format_args(values...)));
}

void log_notice(const Notice& notice);
void log_error(std::string_view text);

}  // namespace nacre::cli
