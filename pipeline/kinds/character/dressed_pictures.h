#pragma once

#include <optional>
#include <vector>

#include "kinds/character/facts.h"
#include "report/attachment.h"

namespace bakewell {

/// The body in some of its outfits, by their numbers, with a red dot wherever skin comes through at that level and in
/// that pose. The body must have a shape, and each outfit a fit.
Attachment dressed_picture(const CharacterFacts& character, const std::vector<size_t>& outfits, int level,
                           std::optional<size_t> stance, bool from_behind);

}  // namespace bakewell
