#include "core/tile_pattern.h"

#include <fmt/format.h>

#include "core/text.h"

namespace bakewell {

std::string tile_path(const std::string& pattern, Cell tile) {
  std::string path = pattern;
  for (const auto& [axis, number] : {std::pair('x', tile.x), {'y', tile.y}}) {
    path = replace_all(path, fmt::format("{{{}}}", axis), std::to_string(number));
    for (int digits = 1; digits <= most_tile_digits && path.find(':') != std::string::npos; ++digits) {
      for (const char* ending : {"}", "d}"})
        path =
            replace_all(path, fmt::format("{{{}:0{}{}", axis, digits, ending), fmt::format("{:0{}}", number, digits));
    }
  }
  return path;
}

std::string padded_pattern(const std::string& pattern, int digits) {
  return replace_all(replace_all(pattern, "{x}", fmt::format("{{x:0{}}}", digits)), "{y}",
                     fmt::format("{{y:0{}}}", digits));
}

}  // namespace bakewell
