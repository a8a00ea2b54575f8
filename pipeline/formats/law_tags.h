#pragma once

#include "formats/map_tags.h"
#include "geometry/roads/plan/road.h"

// Tags that are not understood are added to the `reading`.

namespace bakewell {

/// Reads a line's speeds, access and `turn:lanes`. The road must know whether it is one-way.
void read_law_tags(const MapTags& tags, const TagTable& table, TagReading& reading, RoadSpec& road);

/// Who may pass a node, in both directions.
Modes modes_through_barrier(const MapTags& tags, const TagTable& table, TagReading& reading);

}  // namespace bakewell
