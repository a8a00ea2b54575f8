#pragma once

#include <array>

namespace bakewell {

enum class LodLayout { nodes, linked, files };

inline constexpr std::array<const char*, 3> layout_names{"nodes", "linked", "files"};

}  // namespace bakewell
