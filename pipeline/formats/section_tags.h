#pragma once

#include <set>
#include <string>

#include "formats/map_tags.h"
#include "geometry/roads/plan/road.h"

namespace bakewell {

/// Reads OpenStreetMap's `lanes`, `width` and `sidewalk`, with their parts, and Bakewell's own `footways`.
/// `is_reversed` if its points run against the way's. Tags that are not understood are added to `unknown`.
SectionChanges read_section_tags(const MapTags& tags, bool one_way, bool is_reversed, std::set<std::string>& unknown);

std::optional<int> read_layer_tag(const MapTags& tags, std::set<std::string>& unknown);

}  // namespace bakewell
