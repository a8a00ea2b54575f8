#include "core/tile_pattern.h"

#include <fmt/format.h>

#include "core/text.h"

namespace bakewell {

std::string tile_path(const std::string& pattern, Cell tile) {
  std::string path = pattern;
  for (const auto& [term, number] : {std::pair("x", tile.x), {"y", tile.y}, {"x+1", tile.x + 1}, {"y+1", tile.y + 1}}) {
    path = replace_all(path, fmt::format("{{{}}}", term), std::to_string(number));
    for (int digits = 1; digits <= most_tile_digits && path.find(':') != std::string::npos; ++digits) {
      for (const char* ending : {"}", "d}"})
        path =
            replace_all(path, fmt::format("{{{}:0{}{}", term, digits, ending), fmt::format("{:0{}}", number, digits));
    }
  }
  return path;
}

std::string padded_pattern(const std::string& pattern, int digits) {
  std::string padded = pattern;
  for (const char* term : {"x", "y", "x+1", "y+1"})
    padded = replace_all(padded, fmt::format("{{{}}}", term), fmt::format("{{{}:0{}}}", term, digits));
  return padded;
}

std::string counting_from_0(const std::string& pattern) {
  return replace_all(replace_all(pattern, "{x+1", "{x"), "{y+1", "{y");
}

}  // namespace bakewell
