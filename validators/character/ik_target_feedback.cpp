#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/character/facts.h"

namespace bakewell::ik_target_feedback {

/// The bone of one chain with which another's target moves, or -1.
int bone_moving_target(const CharacterFacts& character, const IkSpec& mover, const IkSpec& aimer) {
  if (aimer.target_bone.empty() || character.first_absent_bone(aimer) || character.first_absent_bone(mover)) return -1;
  const std::vector<Bone>& skeleton = character.body.skeleton;
  int bone = BoneIndex(skeleton).find(aimer.target_bone);
  while (bone >= 0 && !contains(mover.chain, skeleton[bone].name)) bone = skeleton[bone].parent;
  return bone;
}

/// The chains through which one comes to follow itself, starting with it. Empty if it does not.
std::vector<size_t> loop_from(const CharacterFacts& character, size_t start) {
  const std::vector<IkSpec>& chains = character.spec.ik;
  std::vector<std::vector<size_t>> paths{{start}};
  std::vector<bool> is_seen(chains.size());
  for (size_t next = 0; next < paths.size(); ++next) {
    std::vector<size_t> path = paths[next];
    // Only later ones, so that a loop is reported once, at its first chain.
    for (size_t mover = start; mover < chains.size(); ++mover) {
      if (is_seen[mover] || bone_moving_target(character, chains[mover], chains[path.back()]) < 0) continue;
      if (mover == start) return path;
      is_seen[mover] = true;
      paths.emplace_back(path).push_back(mover);
    }
  }
  return {};
}

void check(const CharacterFacts& character, RuleContext& context) {
  const std::vector<IkSpec>& chains = character.spec.ik;
  for (size_t number = 0; number < chains.size(); ++number) {
    const std::vector<size_t> loop = loop_from(character, number);
    if (loop.empty()) continue;
    const IkSpec& ik = chains[number];
    const std::string& own_bone = character.body.skeleton[bone_moving_target(character, ik, chains[loop.back()])].name;
    std::string message =
        fmt::format("The chain {} aims at bone '{}', which moves with ", joined(ik.chain, " to "), ik.target_bone);
    for (size_t step = 1; step < loop.size(); ++step) {
      const IkSpec& other = chains[loop[step]];
      message += fmt::format("the chain {}. That aims at '{}', which moves with ", joined(other.chain, " to "),
                             other.target_bone);
    }
    message += fmt::format("{} '{}'.", loop.size() == 1 ? "its own" : "the first chain's", own_bone);
    context.report_line(ik.where, message).naming({ik.target_bone, own_bone});
  }
}

const Rule rule({.id = "ik-target-feedback",
                 .severity = Severity::error,
                 .finds = "An IK target that is read from a bone that its own chain moves, or that moves with a chain "
                          "which aims back at it.",
                 .harm = "The limb chases its own last pose, and so freezes or drifts.",
                 .fix = "Read the target from a prop, or from a bone outside the chain."},
                check);

}  // namespace bakewell::ik_target_feedback
