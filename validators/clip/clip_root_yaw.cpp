#include <fmt/format.h>

#include <cmath>

#include "diagnostics/rule.h"
#include "kinds/clip/facts.h"

namespace bakewell::clip_root_yaw {

constexpr Limit most_yaw_deg{.usual = 30, .range = {0, 3600}, .meaning = "degrees of turn"};

void check(const ClipFacts& clip, RuleContext& context) {
  const double limit_deg = context.limit(most_yaw_deg);
  const long yaw_deg = std::lround(clip.motion.turn.yaw_deg);
  if (clip.root_yaw != RootYaw::report || static_cast<double>(std::abs(yaw_deg)) <= limit_deg) return;
  const std::string message = fmt::format("Its root '{}' turns by {:+}° from start to end. The limit is {:g}°.",
                                          clip.motion.turn.root, yaw_deg, limit_deg);
  const std::string fix = clip.mesh.empty()
                              ? ""
                              : fmt::format(
                                    "If the game takes the turn from the clip, give mesh '{}' the key `root_yaw: "
                                    "keep`. `root_yaw: strip` there removes the turn of each of its clips.",
                                    clip.mesh);
  context.report(message, {}, fix).measuring("degrees", std::abs(std::round(clip.motion.turn.yaw_deg)));
}

const Rule rule(
    {.id = "clip-root-yaw",
     .severity = Severity::warning,
     .finds = "A clip whose root ends up facing another way than it began, full turns included.",
     .harm = "A game that also turns the character spins it twice.",
     .fix = "Say `root_yaw: strip` to remove the turn, or `root_yaw: keep` if the game takes it from the clip.",
     .limits = {most_yaw_deg}},
    check);

}  // namespace bakewell::clip_root_yaw
