#pragma once

#include <map>
#include <string>

#include "geometry/characters/motion.h"
#include "sources/new_project.h"

namespace bakewell {

/// Declares the models that hold only clips.
void adopt_clips(NewProject& project);

/// By name, those that were declared before, and those that `adopt_clips` has declared.
std::map<std::string, const ClipRig*> clips_known_to(NewProject& project);

}  // namespace bakewell
