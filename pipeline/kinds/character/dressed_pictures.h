#pragma once

#include <string>

#include "assets/build.h"
#include "kinds/character/facts.h"

namespace bakewell {

/// Rows of a table: the character dressed at each level and in a few poses, and then each outfit that its body comes
/// through, where that is worst. Empty if its body has no shape.
std::string dressed_rows(const Build& build, const CharacterFacts& character, bool has_findings);

}  // namespace bakewell
