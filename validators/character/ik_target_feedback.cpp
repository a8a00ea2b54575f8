#include <fmt/format.h>

#include "kinds/character/facts.h"
#include "validators/rule.h"

namespace bakewell::ik_target_feedback {

void check(const CharacterFacts& character, RuleContext& context) {
  const std::vector<Bone>& skeleton = character.body.skeleton;
  for (const IkSpec& ik : character.spec.ik) {
    if (ik.target_bone.empty() || character.first_absent_bone(ik)) continue;
    int bone = find_bone(skeleton, ik.target_bone);
    while (bone >= 0 && !contains(ik.chain, skeleton[bone].name)) bone = skeleton[bone].parent;
    if (bone < 0) continue;
    const std::string message = fmt::format("The chain {} aims at bone '{}', which moves with its own '{}'.",
                                            joined(ik.chain, " to "), ik.target_bone, skeleton[bone].name);
    context.report_line(ik.where, message).naming({ik.target_bone, skeleton[bone].name});
  }
}

const Rule rule({.id = "ik-target-feedback",
                 .severity = Severity::error,
                 .finds = "An IK target that is read from a bone that its own chain moves.",
                 .harm = "The limb chases its own last pose, and so freezes or drifts.",
                 .fix = "Read the target from a prop, or from a bone outside the chain."},
                check);

}  // namespace bakewell::ik_target_feedback
