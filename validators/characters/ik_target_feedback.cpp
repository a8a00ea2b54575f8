#include "validators/characters/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule feedback("ik-target-feedback", "An IK target that is read from a bone that its own chain moves.",
                    "The limb chases its own last pose, and so freezes or drifts.",
                    "Read the target from a prop, or from a bone outside the chain.");
const Rule unknown("ik-bone-missing", "An IK chain or target that names a bone that the body lacks.",
                   "The game skips that IK without a word.", "Correct the name.");

}  // namespace

Findings check_ik(const Subject& subject, const IkSpec& ik, const std::vector<Bone>& skeleton) {
  Names named = ik.chain;
  if (!ik.target_bone.empty()) named.push_back(ik.target_bone);
  Names known;
  for (const Bone& bone : skeleton) known.push_back(bone.name);
  for (const std::string& name : named) {
    if (find_bone(skeleton, name) < 0)
      return {unknown.found(subject, fmt::format("The body has no bone '{}'.{}", name, did_you_mean(name, known)))};
  }
  for (int bone = ik.target_bone.empty() ? -1 : find_bone(skeleton, ik.target_bone); bone >= 0;
       bone = skeleton[bone].parent) {
    if (std::find(ik.chain.begin(), ik.chain.end(), skeleton[bone].name) == ik.chain.end()) continue;
    return {feedback.found(subject, fmt::format("The chain {} aims at bone '{}', which moves with its own '{}'.",
                                                joined(ik.chain, " to "), ik.target_bone, skeleton[bone].name))};
  }
  return {};
}

}  // namespace bakewell
