#pragma once

#include <set>
#include <string>

#include "core/ids.h"
#include "core/text.h"
#include "kinds/mesh/spec.h"
#include "sources/wildcard_keys.h"

namespace bakewell {

inline constexpr IdKind clip_id("clip");

struct ClipSpec {
  std::string source;
  std::string name;
  RootYaw root_yaw = RootYaw::report;
  WildcardKeys wildcard;
  bool is_found = false;  ///< Under a wildcard of meshes. It stands for every clip of its file, until that is read.
  bool publish = true;
  std::optional<int> number;  ///< Among its file's clips, whose names may be empty or the same.
};

/// All that the project says of one clip.
struct ClipEntry {
  Declared<ClipSpec> clip;
  /// Unless some character lists it, the meshes that characters have for their bodies.
  Names bodies;
};

/// The names of the clips that some character lists, in `Project::contents`.
struct PlayedClips {
  std::set<std::string> names;
};

}  // namespace bakewell
