#pragma once

#include "assets/build.h"

namespace bakewell {

/// `engine/world.json`, which lists the cells, the groups and the rest of what is published for an engine.
/// The asset starts with every route and placement among its `uses`.
void write_world_file(Build& build, Asset& asset);

}  // namespace bakewell
