#pragma once

#include "assets/asset_kind.h"
#include "kinds/character/facts.h"

namespace bakewell {

/// For a character's task: what could not be judged of it. `facts` are null if its body could not be read.
void note_gaps(Build& build, const Declared<CharacterSpec>& character, const CharacterFacts* facts);

/// What could not be judged of the characters.
Names remarks_on_characters(const Build& build, const Wanted& covers);

}  // namespace bakewell
