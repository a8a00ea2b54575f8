#pragma once

#include <map>

#include "core/geometry.h"
#include "core/ids.h"

namespace bakewell {

enum class DefectKind : uint8_t {
  step,          ///< Between neighbouring faces, with no wall to close it. In metres of height.
  kink,          ///< Under a wheel, in metres of height.
  pinch,         ///< The metres of wheel track that have no carriageway.
  overlap,       ///< The square metres that lie just over or under another surface.
  wall_in_lane,  ///< The metres of wall that stand in a carriageway.
  daylight,      ///< Under a skirt, in metres of height.
};

struct Defect {
  double size = 0;
  Vec2 at;
  AssetId other;  ///< The road or junction that it lies on or stands in, if any.
};

/// What is wrong with the finished surface of one road or junction.
struct Defects {
  std::map<DefectKind, Defect> by_kind;

  /// Lengths and areas add up. Of heights, the greatest is kept.
  void add(DefectKind kind, const Defect& defect) {
    const auto [entry, is_first] = by_kind.emplace(kind, defect);
    if (is_first) return;
    if (kind == DefectKind::pinch || kind == DefectKind::overlap || kind == DefectKind::wall_in_lane) {
      entry->second.size += defect.size;
    } else if (defect.size > entry->second.size) {
      entry->second = defect;
    }
  }
  void add(const Defects& more) {
    for (const auto& [kind, defect] : more.by_kind) add(kind, defect);
  }
};

}  // namespace bakewell
