#pragma once

#include "assets/build.h"
#include "kinds/clip/facts.h"

namespace bakewell {

/// Reports a clip for a skeleton, that no character lists and that fits no mesh, in a project that has characters.
void judge_unlisted_clip(Build& build, const ClipEntry& entry, const ClipRig& rig);

}  // namespace bakewell
