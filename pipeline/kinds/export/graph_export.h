#pragma once

#include "assets/asset.h"
#include "assets/build.h"

namespace bakewell {

/// The lanes and footways of the roads that are published.
void export_graph(Build& build, Asset& asset);

}  // namespace bakewell
