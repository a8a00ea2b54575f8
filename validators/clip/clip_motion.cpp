#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/rule.h"
#include "kinds/clip/facts.h"

namespace bakewell::clip_motion {

constexpr ConventionKey rate_key{.key = "rate",
                                 .form = ConventionKey::Form::least_and_most,
                                 .example = "[30, 60]",
                                 .meaning = "the least and most keys a second"};
constexpr ConventionKey travel_key{.key = "root_motion",
                                   .form = ConventionKey::Form::least_and_most,
                                   .example = "[0, 0.01]",
                                   .meaning = "the least and most metres that its root travels over the ground"};
constexpr ConventionKey loops_key{.key = "loops",
                                  .form = ConventionKey::Form::flag,
                                  .example = "true",
                                  .meaning = "it ends in the pose in which it began"};

constexpr Limit most_gap_m{.key = "loop_gap",
                           .usual = 0.01,
                           .range = {0, 100},
                           .meaning = "metres between a bone's first and last places in a loop"};
constexpr Limit most_turn_deg{.key = "loop_angle", .usual = 3, .range = {0, 180}, .meaning = "degrees between them"};

void check_range(const ConventionKey& key, double value, const char* what, const char* fix, RuleContext& context) {
  const auto wanted = context.convention(key);
  if (!wanted || (value >= wanted->numbers[0] && value <= wanted->numbers[1])) return;
  const std::string message = fmt::format("It has {:g} {}, and should have from {:g} to {:g}.", value, what,
                                          wanted->numbers[0], wanted->numbers[1]);
  context.report_breach(*wanted, message, fix)
      .naming({key.key})
      .measuring("beyond the limit", std::max(wanted->numbers[0] - value, value - wanted->numbers[1]));
}

void check(const ClipFacts& clip, RuleContext& context) {
  const Motion& motion = clip.motion;
  // A single pose has no rate.
  if (motion.rate_hz > 0)
    check_range(rate_key, motion.rate_hz, "keys a second", "Bake it at that rate, and export it again.", context);
  check_range(travel_key, motion.root_motion_m, "m of root motion",
              "Export it in place, or with its root motion, as the game expects.", context);
  const auto loops = context.convention(loops_key);
  if (!loops ||
      (motion.loop_gap_m <= context.limit(most_gap_m) && motion.loop_turn_deg <= context.limit(most_turn_deg)))
    return;
  const std::string message =
      fmt::format("It should loop, but its bones end up to {:g} m and {:g}° from where they began.", motion.loop_gap_m,
                  motion.loop_turn_deg);
  context.report_breach(*loops, message, "Copy its first pose to its last frame.")
      .naming({loops_key.key})
      .measuring("metres", motion.loop_gap_m)
      .measuring("degrees", motion.loop_turn_deg);
}

const Rule rule({.id = "clip-motion",
                 .severity = Severity::error,
                 .finds = "A clip whose rate or root motion is not what a convention says, or that does not loop where "
                          "one says that it should.",
                 .harm = "The character stutters, slides, or jumps each time that the clip starts again.",
                 .fix = "Export it again as the convention says.",
                 .limits = {most_gap_m, most_turn_deg},
                 .conventions = {rate_key, travel_key, loops_key}},
                check);

}  // namespace bakewell::clip_motion
