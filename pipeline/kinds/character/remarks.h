#pragma once

#include "assets/asset_kind.h"

namespace bakewell {

/// What could not be judged of the characters.
Names remarks_on_characters(const Build& build, const Wanted& covers);

}  // namespace bakewell
