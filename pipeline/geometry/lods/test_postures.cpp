#include "geometry/lods/test_postures.h"

#include <algorithm>
#include <set>
#include "core/geometry.h"
#include "core/hash.h"
#include "geometry/meshes/authored.h"
#include "geometry/meshes/skeleton.h"
#include "geometry/meshes/skinning.h"

namespace bakewell {
namespace {

constexpr double test_bend_deg = 20;

Posture bent_posture(const Model& model, double angle_deg, const Names& still) {
  Posture posture;
  std::vector<glm::dmat4> moves;
  for (const Bone& bone : skeleton_of(model)) {
    glm::dmat4 move = bone.parent < 0 ? glm::dmat4(1) : moves[bone.parent];
    if (bone.is_joint && !contains(still, bone.name)) {
      const glm::dvec3 pivot(to_glm(bone.bind)[3]);
      const glm::dquat turn = glm::angleAxis(radians(angle_deg), direction_for(bone.name));
      move *= Pose{pivot - turn * pivot, turn}.matrix();
    }
    moves.push_back(move);
    if (bone.is_joint || !posture.bone_moves.contains(bone.name)) posture.bone_moves[bone.name] = move;
  }
  return posture;
}

/// Artists leave morphs off the lower LODs on purpose, and those cannot be compared.
bool every_lod_has_the_morphs(const Model& model) {
  std::vector<std::set<std::pair<size_t, std::string>>> morphs(static_cast<size_t>(level_count(model)));
  for (const Part& part : model.parts) {
    for (size_t number = 0; number < part.morphs.size() && part.level != Part::no_level; ++number)
      morphs[part.level].emplace(number, part.morphs[number].name);
  }
  const auto is_like_first = [&](const auto& own) { return own == morphs.front(); };
  return !morphs.empty() && !morphs.front().empty() && std::all_of(morphs.begin(), morphs.end(), is_like_first);
}

}  // namespace

glm::dvec3 direction_for(const std::string& name) {
  const Hash hash = hash_bytes(name);
  return glm::normalize(glm::dvec3(hash.bytes[0], hash.bytes[1], hash.bytes[2]) - 127.5);
}

std::vector<Posture> test_postures(const Model& model, const Names& still) {
  const bool has_morphs = every_lod_has_the_morphs(model);
  if (!has_morphs && !has_skin(model, 0)) return {Posture{}};
  std::vector<Posture> postures{
      {}, bent_posture(model, test_bend_deg, still), bent_posture(model, -test_bend_deg, still)};
  if (has_morphs) {
    postures[1].morph_parity = 0;
    postures[2].morph_parity = 1;
  }
  return postures;
}

}  // namespace bakewell
