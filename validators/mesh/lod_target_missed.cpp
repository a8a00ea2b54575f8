#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/rule.h"
#include "kinds/mesh/facts.h"

namespace bakewell::lod_target_missed {

constexpr Limit most_overshoot{
    .usual = 1.25, .range = {1, 100}, .meaning = "times the triangles that a level should have"};

// A level that is over by fewer than these costs nothing that anyone could measure.
constexpr int least_excess_triangles = 200;

const char* reason_for(Stake stake) {
  switch (stake) {
    case Stake::silhouette:
      return "with fewer it would lose too much of its shape";
    case Stake::paint:
      return "with fewer too much of it would have the wrong colour";
    case Stake::detail:
      return "with fewer it would lose a small part that stands out";
    case Stake::limb:
      return "with fewer it would come apart";
    case Stake::cover_of_body:
      return "with fewer its body would come through it";
    case Stake::nothing:
      break;
  }
  return "what is left cannot collapse without folding over, or tearing where its parts or bones meet";
}

void check(const MeshFacts& mesh, RuleContext& context) {
  const std::vector<LodFacts>& levels = mesh.chain.levels;
  const auto overshoot = [](const LodFacts& level) {
    const bool matters = level.triangles - level.wanted_triangles >= least_excess_triangles;
    return matters ? static_cast<double>(level.triangles) / level.wanted_triangles : 0;
  };
  const auto missed = std::count_if(levels.begin(), levels.end(), [&](const LodFacts& level) {
    return overshoot(level) > context.limit(most_overshoot);
  });
  if (missed == 0) return;
  const auto worst = std::max_element(levels.begin(), levels.end(),
                                      [&](const auto& a, const auto& b) { return overshoot(a) < overshoot(b); });
  const std::string message =
      fmt::format("It misses its target at {}. Level {} has {} triangles where {} were asked for, because {}.",
                  counted(static_cast<size_t>(missed), "level"), worst - levels.begin(), worst->triangles,
                  worst->wanted_triangles, reason_for(worst->stake));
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
