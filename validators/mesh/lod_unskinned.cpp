#include <fmt/format.h>

#include <algorithm>
#include "diagnostics/rule.h"
#include "kinds/mesh/facts.h"

namespace bakewell::lod_unskinned {

void check(const MeshFacts& mesh, RuleContext& context) {
  const std::vector<LodFacts>& levels = mesh.chain.levels;
  Names bare;
  int skinned = -1;
  for (int level = std::min(mesh.chain.own_levels, count_of(levels)); level-- > 0;) {
    if (levels[level].is_skinned) skinned = level;
    if (!levels[level].is_skinned) bare.insert(bare.begin(), std::to_string(level));
  }
  if (skinned < 0 || bare.empty()) return;
  const std::string subject =
      bare.size() == 1 ? "Its level " + bare.front() + " has" : "Its levels " + listed(bare) + " have";
  context.report(fmt::format("{} no skin, though level {} has one.", subject, skinned)).naming(bare);
}

const Rule rule(
    {.id = "lod-unskinned",
     .severity = Severity::error,
     .finds = "A level of a skinned mesh that has no skin.",
     .harm = "At that distance the mesh stands still in its bind pose while the character moves.",
     .fix = "Bind that level to the skeleton and export it again, or say `lods: auto` to have the levels made."},
    check);

}  // namespace bakewell::lod_unskinned
