#pragma once

#include <cstddef>
#include <cstdint>

// Far above real use; they bound the time and memory that a broken deck can take. See docs/deck.md.

namespace nacre::deck {

inline constexpr std::size_t max_line_bytes = 1'000'000;
inline constexpr std::size_t max_deck_bytes = 2'000'000'000;
inline constexpr std::size_t max_include_depth = 32;
inline constexpr std::size_t max_files = 10'000;
/// For one GENERATE line, and for all that set names and ranges expand to in the whole deck.
inline constexpr std::int64_t max_expansion = 50'000'000;

}  // namespace nacre::deck
