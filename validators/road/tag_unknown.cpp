#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::tag_unknown {

void check(const TagCounts& counts, RuleContext& context) {
  for (const auto& [tag, count] : counts.unknown) {
    const char* result = tag.starts_with("highway=")                               ? "Such lines are left out"
                         : tag.starts_with("maxspeed") || tag.starts_with("zone:") ? "Their types' speeds are used"
                         : tag.starts_with("surface=")                             ? "Their types' surfaces are used"
                                                       : "That tag's `default` is used, if it has one";
    context.report(fmt::format("'{}', on {}, is not understood. {}.", tag, counted(count, "line"), result))
        .naming({tag})
        .measuring("lines", count);
  }
  for (const auto& [tag, count] : counts.namesakes) {
    context
        .report(fmt::format("'{}', on {}, is the map's tag, and is not taken for a road's key of that name.", tag,
                            counted(count, "line")),
                {}, "If the key is meant, give it to those roads under the network's `edits`.")
        .naming({tag})
        .measuring("lines", count);
  }
}

const Rule rule(
    {.id = "tag-unknown",
     .severity = Severity::note,
     .finds =
         "A value of a network's tag that `map_tags` does not list, or a map's tag that has the name of a road's key.",
     .harm = "Those roads may be built otherwise than the map means.",
     .fix = "Say what it means under `map_tags` in a rules file, or give those roads `edits`."},
    check);

}  // namespace bakewell::tag_unknown
