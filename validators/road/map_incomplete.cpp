#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "formats/network_source.h"

namespace bakewell::map_incomplete {

void check(const MapGaps& gaps, RuleContext& context) {
  constexpr size_t most_shown = 6;
  if (!gaps.cut.empty())
    context
        .report(fmt::format("Its map lacks some nodes of {}, so nothing is built where those lie: {}.",
                            counted(gaps.cut.size(), "road"), listed(gaps.cut, most_shown)),
                gaps.at)
        .naming({"cut"})
        .measuring("roads", count_of(gaps.cut));
  if (!gaps.unplaced.empty())
    context
        .report(fmt::format("Its map has no node at all of {}, which may belong in the world: {}.",
                            counted(gaps.unplaced.size(), "road"), listed(gaps.unplaced, most_shown)))
        .naming({"unplaced"})
        .measuring("roads", count_of(gaps.unplaced));
}

const Rule rule(
    {.id = "map-incomplete",
     .severity = Severity::warning,
     .finds = "Roads of an OpenStreetMap file that lacks some of their nodes, as one that was clipped does.",
     .harm = "They end short, or are missing.",
     .fix = "Cut the area out again with its ways complete, as `osmium extract` does, or ask Overpass for "
            "`out geom`."},
    check);

}  // namespace bakewell::map_incomplete
