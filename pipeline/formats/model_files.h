#pragma once

#include <string>

#include "core/paths.h"
#include "core/text.h"

namespace bakewell {

/// Of the models that Bakewell reads.
inline constexpr const char* model_pattern = "*.{fbx,glb,gltf,obj,dae}";

inline bool is_model_file(const std::string& path) { return glob_matches(model_pattern, file_name_of(path)); }

}  // namespace bakewell
