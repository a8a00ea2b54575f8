#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/groups.h"
#include "core/paths.h"

namespace bakewell {

/// Whether its extension is that of a model that Bakewell reads.
inline bool is_model_file(const std::string& path) {
  constexpr std::array<std::string_view, 5> extensions{".glb", ".gltf", ".fbx", ".obj", ".dae"};
  return contains(extensions, extension_of(path));
}

}  // namespace bakewell
