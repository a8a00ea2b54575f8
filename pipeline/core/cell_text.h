#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

#include "core/box_index.h"

namespace bakewell {

/// Such as `3_-4`, or `3_y-4` with `_y` between.
inline std::string cell_text(Cell cell, std::string_view between = "_") {
  return std::to_string(cell.x).append(between).append(std::to_string(cell.y));
}

inline std::optional<Cell> parse_cell(std::string_view text, std::string_view between = "_") {
  Cell cell;
  const char* end = text.data() + text.size();
  const auto first = std::from_chars(text.data(), end, cell.x);
  if (first.ec != std::errc{} || !std::string_view(first.ptr, end).starts_with(between)) return std::nullopt;
  const auto second = std::from_chars(first.ptr + between.size(), end, cell.y);
  return second.ec == std::errc{} && second.ptr == end ? std::optional(cell) : std::nullopt;
}

}  // namespace bakewell
