#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/road/engine_origin.h"

namespace bakewell::engine_origin {

void check(const EngineOrigin& origin, RuleContext& context) {
  const Vec2 kept = origin.in_force();
  const std::string key = fmt::format("`engine: {{origin: [{:.10g}, {:.10g}]}}`", kept.x, kept.y);
  if (kept != origin.chosen) {
    const std::string message = fmt::format(
        "All of engine/ was published with {} at the origin, and a build from nothing would now put {} there, {:.0f} m "
        "away. The published one is kept.",
        place_text(kept), place_text(origin.chosen), distance(kept, origin.chosen));
    context
        .report(message, {},
                "Put " + key +
                    " in a manifest, so that every machine keeps it. To move it, give the new place there instead.")
        .stopping_build();
  } else if (kept != Vec2{}) {
    const std::string message = fmt::format(
        "All of engine/ is shifted so that {} lies at the origin. That was chosen from where the land ends.",
        place_text(kept));
    context.report(message, {}, "Put " + key + " in a manifest before you add land.").severity = Severity::note;
  }
}

const Rule rule(
    {.id = "engine-origin",
     .severity = Severity::error,
     .finds = "An engine origin that no manifest gives, and that the land no longer leads to. While it still does, "
              "this is a note.",
     .harm = "A fresh clone would move every file under `engine/` away from what the game's levels have placed.",
     .fix = "Give `engine` an `origin`.",
     .withdraws_asset = false,
     .depends_on_command = true},
    check);

}  // namespace bakewell::engine_origin
