#pragma once

#include "kinds/character/facts.h"

namespace bakewell {

/// Puts what a Blueprint's LODSync component does as a manifest would: each outfit's level for each of the body's, and
/// the body's level that a pin holds. It notes the outfits that run out of step.
void apply_level_sync(const SyncSpec& sync, CharacterFacts& character);

}  // namespace bakewell
