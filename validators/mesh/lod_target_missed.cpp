#include <fmt/format.h>

#include <algorithm>

#include "kinds/mesh/facts.h"
#include "validators/rule.h"

namespace bakewell::lod_target_missed {

constexpr Limit most_overshoot{
    .usual = 1.25, .range = {1, 100}, .meaning = "times the triangles that a level should have"};

// A level that is over by fewer than these costs nothing that anyone could measure.
constexpr int least_excess_triangles = 200;

void check(const MeshFacts& mesh, RuleContext& context) {
  const std::vector<LevelFacts>& levels = mesh.chain.levels;
  const auto overshoot = [](const LevelFacts& level) {
    const bool matters = level.triangles - level.wanted_triangles >= least_excess_triangles;
    return matters ? static_cast<double>(level.triangles) / level.wanted_triangles : 0;
  };
  const auto missed = std::count_if(levels.begin(), levels.end(), [&](const LevelFacts& level) {
    return overshoot(level) > context.limit(most_overshoot);
  });
  if (missed == 0) return;
  const auto worst = std::max_element(levels.begin(), levels.end(),
                                      [&](const auto& a, const auto& b) { return overshoot(a) < overshoot(b); });
  std::string reason = "what is left cannot collapse without folding over or vanishing";
  if (worst->join_share > 0.3)
    reason = fmt::format("{:.0f}% of its corners lie on seams of materials, parts or bones, which must not tear",
                         worst->join_share * 100);
  if (worst->stops_short) reason = "with fewer it would lose too much of its shape";
  const std::string message =
      fmt::format("It misses its target at {}. Level {} has {} triangles where {} were asked for, because {}.",
                  counted(static_cast<size_t>(missed), "level"), worst - levels.begin(), worst->triangles,
                  worst->wanted_triangles, reason);
  context.report(message)
      .measuring("levels", static_cast<double>(missed))
      .measuring("times the target", round_to(overshoot(*worst), 100));
}

const Rule rule({.id = "lod-target-missed",
                 .severity = Severity::warning,
                 .finds = "A generated level with many more triangles than were asked for, and at least 200 more.",
                 .harm = "The mesh costs more at a distance than was planned.",
                 .fix = "Ask for less, as with `lods: auto`, join up its small parts, or author that level by hand.",
                 .limits = {most_overshoot}},
                check);

}  // namespace bakewell::lod_target_missed
