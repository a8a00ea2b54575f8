#pragma once

#include "geometry/roads/plan/refusal.h"
#include "kinds/road/facts.h"

namespace bakewell {

/// The cause and the remedy as a user reads them.
RoadRefusal in_words(const Refusal& refusal);

}  // namespace bakewell
