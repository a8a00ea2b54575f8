#include "validators/meshes/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule("clip-root-yaw", "A clip whose root ends up facing another way than it began, full turns included.",
                "A game that also turns the character spins it twice.",
                "Say `root_yaw: strip` to remove the turn, or `root_yaw: keep` if the game takes it from the clip.");

}  // namespace

Findings check_root_yaw(const Subject& clip, const RootTurn& turn, const CheckLimits& limits) {
  if (std::abs(std::round(turn.yaw_deg)) <= limits.root_yaw_deg) return {};
  return {rule.found(clip, fmt::format("Its root '{}' turns by {:+}° from start to end. The limit is {:g}°.", turn.root,
                                       std::lround(turn.yaw_deg), limits.root_yaw_deg))};
}

}  // namespace bakewell
