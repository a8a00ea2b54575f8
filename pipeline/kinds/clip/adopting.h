#pragma once

#include <map>
#include <string>

#include "geometry/characters/motion.h"
#include "sources/new_project.h"

namespace bakewell {

/// By name, those of the files that `init` has put under its wildcards of meshes.
std::map<std::string, const ClipRig*> new_clips_of(NewProject& project);

/// With those that were declared before.
std::map<std::string, const ClipRig*> clips_known_to(NewProject& project);

}  // namespace bakewell
