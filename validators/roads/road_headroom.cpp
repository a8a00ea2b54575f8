#include "validators/roads/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule("road-headroom", "A bridge that cannot rise far enough over the road below.",
                "Buses and lorries strike it.", "Lengthen the bridge or its approaches, or pin it higher.");

}  // namespace

Findings check_headroom(const Subject& bridge, const std::string& lower_road, const Headroom& headroom,
                        double wanted_m) {
  if (headroom.clear_m >= wanted_m - 0.05) return {};
  return {rule.found(bridge,
                     fmt::format("It leaves {:.1f} m of headroom over road/{} at {}, where {:g} m is wanted.",
                                 headroom.clear_m, lower_road, place_text(headroom.at), wanted_m),
                     headroom.at)};
}

}  // namespace bakewell
