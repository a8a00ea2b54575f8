#pragma once

#include "assets/build.h"
#include "kinds/clip/facts.h"

namespace bakewell {

/// The files whose skeletons decide whether a clip that no character lists has a body to play on.
Names files_of_bodies(const Project& project);

/// Reports a clip for a skeleton, that no character lists and that fits no mesh, in a project that has characters.
void judge_unlisted_clip(Build& build, const Declared<ClipSpec>& clip, const ClipRig& rig);

}  // namespace bakewell
