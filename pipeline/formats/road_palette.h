#pragma once

#include <array>
#include <map>
#include <string>

namespace bakewell {

inline constexpr const char* terrain_material = "terrain";

/// What a studio calls Bakewell's materials, and how they look from afar. Both are by Bakewell's names.
struct RoadPalette {
  std::map<std::string, std::string> names;
  std::map<std::string, std::array<double, 4>> colours;  ///< Linear.
};

}  // namespace bakewell
