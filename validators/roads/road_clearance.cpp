#include "validators/roads/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule("road-clearance",
                "A finished road that lies too near the carved ground, or under it. It is measured on the output.",
                "Grass shows through the road, or flickers against it at a distance.",
                "Lower the bottom of the landscape's `height` range so that the ground can be cut, raise any pin "
                "there, or deepen `formation`.");

}  // namespace

Findings check_clearance(const Subject& subject, const Clearance& clearance, double least_m) {
  const double wanted_m = clearance.bridge ? 0.001 : least_m;
  if (clearance.least_m >= wanted_m) return {};
  return {rule.found(subject,
                     fmt::format("At {} its surface is {:.3f} m {} the carved ground, and must be {:g} m above it.",
                                 place_text(clearance.at), std::abs(clearance.least_m),
                                 clearance.least_m < 0 ? "under" : "above", wanted_m),
                     clearance.at)};
}

}  // namespace bakewell
