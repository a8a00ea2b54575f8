#pragma once

#include <string>

#include "kinds/road/settling/view.h"

namespace bakewell {

/// Paves, flat, the patches that a road leads, and shares each out among its roads and junctions.
void pave_patches_unit(RoadView& view, const std::string& name);

}  // namespace bakewell
