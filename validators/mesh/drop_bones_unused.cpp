#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/rule.h"
#include "kinds/mesh/facts.h"

namespace bakewell::drop_bones_unused {

void check(const MeshFacts& mesh, RuleContext& context) {
  Names faults;
  for (const auto& [level, patterns] : mesh.drop_bones) {
    if (level >= count_of(mesh.chain.levels)) faults.push_back(fmt::format("there is no level {}", level));
    for (const std::string& pattern : patterns) {
      const auto matches = [&](const Bone& bone) { return name_matches(pattern, bone.name); };
      if (std::none_of(mesh.chain.skeleton.begin(), mesh.chain.skeleton.end(), matches))
        faults.push_back(fmt::format("no bone matches '{}'", pattern));
    }
  }
  if (faults.empty()) return;
  context.report(fmt::format("In its `drop_bones`, {}.", listed(faults))).naming(faults);
}

const Rule rule({.id = "drop-bones-unused",
                 .severity = Severity::warning,
                 .finds = "An entry of `drop_bones` that matches no bone, or is for a level that the mesh lacks.",
                 .harm = "Nothing is dropped, so outfits are not checked against what the game really animates.",
                 .fix = "Correct the pattern or the level. Letter case counts."},
                check);

}  // namespace bakewell::drop_bones_unused
