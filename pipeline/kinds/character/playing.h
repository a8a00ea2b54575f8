#pragma once

#include "assets/build.h"
#include "kinds/character/facts.h"

namespace bakewell {

/// Judges each clip that a character lists against its body. If it has outfits, gives the poses to try those in, from
/// the clips that fit and from those in the body's own file.
std::vector<Stance> play_clips(Build& build, const Subject& subject, const CharacterFacts& character);

}  // namespace bakewell
