#pragma once

#include "formats/map_tags.h"
#include "geometry/roads/plan/standards.h"
#include "manifest/setting.h"

namespace bakewell {

/// Lays the `map_tags` of one rules file over the table.
void read_tag_table(const Setting& setting, const RoadStandards& standards, TagTable& table);

}  // namespace bakewell
