#pragma once

#include "assets/asset.h"
#include "assets/build.h"
#include "kinds/clip/spec.h"
#include "manifest/project.h"

namespace bakewell {

void build_clip(Build& build, const Declared<ClipSpec>& clip, Asset& asset);

}  // namespace bakewell
