#pragma once

#include <optional>

#include "geometry/inspection/inspection.h"
#include "geometry/survey/roadside.h"
#include "world/world.h"

namespace bakewell {

/// The bridge whose deck a mesh would grow through, if it stood on that seat. The seat must have a surface.
std::optional<AssetId> deck_pierced_by(const World& world, const Seat& seat, const Inspection& mesh);

}  // namespace bakewell
