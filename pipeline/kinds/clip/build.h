#pragma once

#include "assets/asset.h"
#include "assets/build.h"
#include "core/json_fwd.h"
#include "geometry/characters/motion.h"
#include "kinds/clip/spec.h"
#include "manifest/project.h"

namespace bakewell {

/// Adds the fields that its facts and its published JSON share.
void describe_motion(const Motion& motion, Json& facts);

void build_clip(Build& build, const ClipEntry& entry, Asset& asset);

}  // namespace bakewell
