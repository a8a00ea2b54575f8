#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/character/facts.h"

namespace bakewell::ik_bone_missing {

void check(const CharacterFacts& character, RuleContext& context) {
  if (character.lacks_body_bones()) return;
  for (const IkSpec& ik : character.spec.ik) {
    const auto absent = character.first_absent_bone(ik);
    if (!absent) continue;
    Names known;
    for (const Bone& bone : character.body.skeleton) known.push_back(bone.name);
    context.report_line(ik.where, fmt::format("The body has no bone '{}'.{}", *absent, did_you_mean(*absent, known)))
        .naming({*absent});
  }
}

const Rule rule({.id = "ik-bone-missing",
                 .severity = Severity::error,
                 .finds = "An IK chain or target that names a bone that the body lacks.",
                 .harm = "The game skips that IK without a word.",
                 .fix = "Correct the name."},
                check);

}  // namespace bakewell::ik_bone_missing
