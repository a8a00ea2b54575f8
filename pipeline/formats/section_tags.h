#pragma once

#include <set>
#include <string>

#include "formats/map_tags.h"
#include "geometry/roads/plan/road.h"

namespace bakewell {

/// Reads OpenStreetMap's `lanes`, `width` `sidewalk`, `surface`, and cycle and parking lanes, with their parts, and
/// Bakewell's own `footways`. Tags that are not understood are added to the `reading`.
SectionChanges read_section_tags(const MapTags& tags, const TagTable& table, bool one_way, TagReading& reading);

std::optional<int> read_layer_tag(const MapTags& tags, std::set<std::string>& unknown);

}  // namespace bakewell
