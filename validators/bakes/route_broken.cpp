#include "validators/bakes/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule("route-broken",
                "A route that gives no path: its roads do not meet, it drives up a one-way road, or it has no length.",
                "Nothing can follow it.", "List roads that meet, in the order of driving, or correct its points.");

}  // namespace

Findings report_broken_route(const Subject& route, const std::string& cause) {
  return {rule.found(route, fmt::format("It cannot be driven: {}.", cause))};
}

}  // namespace bakewell
