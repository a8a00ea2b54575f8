#include "validators/meshes/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule("drop-bones-unused",
                "An entry of `drop_bones` that matches no bone, or is for a level that the mesh lacks.",
                "Nothing is dropped, so outfits are not checked against what the game really animates.",
                "Correct the pattern or the level. Letter case counts.");

}  // namespace

Findings check_drop_bones(const Subject& mesh, const std::map<int, Names>& drop_bones, const ChainFacts& facts) {
  Names faults;
  for (const auto& [level, patterns] : drop_bones) {
    if (level >= count_of(facts.levels)) faults.push_back(fmt::format("there is no level {}", level));
    for (const std::string& pattern : patterns) {
      const auto matches = [&](const Bone& bone) { return name_matches(pattern, bone.name); };
      if (std::none_of(facts.skeleton.begin(), facts.skeleton.end(), matches))
        faults.push_back(fmt::format("no bone matches '{}'", pattern));
    }
  }
  if (faults.empty()) return {};
  return {rule.found(mesh, fmt::format("In its `drop_bones`, {}.", listed(faults)))};
}

}  // namespace bakewell
