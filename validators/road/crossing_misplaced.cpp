#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::crossing_misplaced {

std::string what_became_of(const StrayCrossing& stray) {
  using enum StrayCrossing::Cause;
  if (stray.cause == off_road)
    return fmt::format("is {:.1f} m from its centreline, and is not built", stray.distance_m);
  if (stray.cause == no_room) return "has no room between junctions, and is not built";
  return fmt::format("is too near a junction, another crossing or the road's end, and is built {:.1f} m away",
                     stray.distance_m);
}

void check(const StrayCrossing& stray, RuleContext& context) {
  if (stray.wanted.is_mapped) return;
  const std::string place = place_text(stray.wanted.at);
  context.report(fmt::format("Its crossing at {} {}.", place, what_became_of(stray)), stray.wanted.at).naming({place});
}

const Rule rule({.id = "crossing-misplaced",
                 .severity = Severity::warning,
                 .finds = "A point under `crossings` that is off its road, or in a junction.",
                 .harm = "The crossing is missing, or is not where signs and paths expect it.",
                 .fix = "Move the point on to the road, beyond the corners of any junction."},
                check);

}  // namespace bakewell::crossing_misplaced
