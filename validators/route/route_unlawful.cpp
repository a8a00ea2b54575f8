#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/route/facts.h"

namespace bakewell::route_unlawful {

void check(const UnlawfulRoute& route, RuleContext& context) {
  using enum Breach::Kind;
  const Breach& breach = route.breach;
  const std::string road = road_id(breach.road).text();
  const char* vehicle = vehicle_name(route.vehicle);
  const std::string deed =
      breach.kind == closed_road ? fmt::format("runs along {}, which is not for a {}", road, vehicle)
      : breach.kind == barrier   ? fmt::format("passes a barrier on {} that stops a {}", road, vehicle)
                                 : fmt::format("makes a turn into {} that a {} may not", road, vehicle);
  context.report(fmt::format("At {} it {}.", place_text(breach.at), deed), breach.at).naming({road});
}

const Rule rule({.id = "route-unlawful",
                 .severity = Severity::error,
                 .finds = "A route whose `along` takes a banned turn, passes a barrier, or uses a road that is not for "
                          "its `vehicle`.",
                 .harm = "The vehicle drives through a bollard, down a railway or against the signs.",
                 .fix = "Lead it another way, let `via` find one, change its `vehicle`, or give that road `modes`."},
                check);

}  // namespace bakewell::route_unlawful
