#include "validators/meshes/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule("lod-target-missed", "A generated level with many more triangles than its ratio asks for.",
                "The mesh costs more at a distance than was planned.",
                "Join up its UV islands and small parts, author that level by hand, or ask for fewer levels.");

}  // namespace

Findings check_lod_targets(const Subject& mesh, const ChainFacts& facts, const CheckLimits& limits) {
  const auto overshoot = [](const LevelFacts& level) {
    return static_cast<double>(level.triangles) / level.wanted_triangles;
  };
  const auto missed = std::count_if(facts.levels.begin(), facts.levels.end(),
                                    [&](const LevelFacts& level) { return overshoot(level) > limits.lod_overshoot; });
  if (missed == 0) return {};
  const auto worst = std::max_element(facts.levels.begin(), facts.levels.end(),
                                      [&](const auto& a, const auto& b) { return overshoot(a) < overshoot(b); });
  const std::string reason =
      worst->seam_share > 0.3
          ? fmt::format("{:.0f}% of its corners lie on seams of UVs, materials or parts, which must not tear",
                        worst->seam_share * 100)
          : "what is left cannot collapse without folding over or vanishing";
  return {rule.found(
      mesh, fmt::format("It misses its target at {}. Level {} has {} triangles where {} were asked for, because {}.",
                        counted(static_cast<size_t>(missed), "level"), worst - facts.levels.begin(), worst->triangles,
                        worst->wanted_triangles, reason))};
}

}  // namespace bakewell
