#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::crossing_left_out {

void check(const StrayCrossing& stray, RuleContext& context) {
  if (!stray.wanted.is_mapped || stray.cause == StrayCrossing::Cause::moved) return;
  const std::string place = place_text(stray.wanted.at);
  const char* cause = stray.cause == StrayCrossing::Cause::no_room ? "there is no room for it between junctions"
                                                                   : "the road no longer passes there";
  context.report(fmt::format("The map's crossing at {} is left out because {}.", place, cause), stray.wanted.at)
      .naming({place});
}

const Rule rule({.id = "crossing-left-out",
                 .severity = Severity::note,
                 .finds = "A crossing of a map that cannot be built.",
                 .harm = "There is no paint or dropped kerb there.",
                 .fix = "Give the road `crossings` of your own under the network's `edits`, or `crossings: []`."},
                check);

}  // namespace bakewell::crossing_left_out
