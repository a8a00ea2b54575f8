#pragma once

#include <vector>

#include "assets/build.h"
#include "driver/declarations.h"
#include "manifest/baseline.h"

namespace bakewell {

/// Tells each claim whose file has been moved or renamed where that is now. A copy is no move.
void follow_moves(Build& build, const Declarations& declarations, std::vector<BaselineClaim>& claims);

/// What an entry keeps of its asset's file. Empty for one that is no model, image or file of a game.
BaselineEntry::Source baseline_source(Build& build, const Finding& finding);

}  // namespace bakewell
