#include "geometry/characters/fitted_body.h"

#include <algorithm>
#include <map>
#include <utility>

#include "geometry/meshes/authored.h"
#include "geometry/meshes/skinning.h"

namespace bakewell {
namespace {

constexpr size_t spots_on_a_body = 12'000;

}  // namespace

FittedBody::FittedBody(Model model, std::vector<Stance> stances)
    : model_(std::move(model)),
      anatomy_(anatomy_of(model_)),
      bind_pose_(bind_frames(anatomy_.skeleton)),
      skin_(posed_levels(model_, bind_pose_), spots_on_a_body),
      is_whole_(spans_skeleton(anatomy_.coverage(), anatomy_.skeleton)),
      stances_(std::move(stances)),
      posed_(stances_.size()),
      posed_trees_(stances_.size()) {
  std::map<std::string, const MeshPiece*> by_name;
  for (const MeshPiece& piece : anatomy_.pieces) {
    by_name[piece.name] = &piece;
    if (!spans_skeleton(piece.coverage, anatomy_.skeleton)) parts_.push_back(&piece);
  }
  std::map<const Part*, const MeshPiece*> by_part;
  for (const PlacedPart& placed : skin_.finest()) by_part[placed.part] = by_name[base_name(model_, placed.part->node)];
  for (const SampledSkin::Spot& spot : skin_.spots())
    pieces_.push_back(by_part.at(find_triangle(skin_.finest(), spot.triangle).first));
  find_bounds_of_bones();
}

void FittedBody::find_bounds_of_bones() {
  const auto add = [](Bounds& bounds, const glm::dvec3& point) {
    bounds = {glm::min(bounds.low, point), glm::max(bounds.high, point)};
  };
  bone_bounds_.assign(skeleton().size(), {glm::dvec3(infinity), glm::dvec3(-infinity)});
  for (size_t spot = 0; spot < skin_.spots().size(); ++spot)
    add(bone_bounds_[bone_at(spot)], skin_.spots()[spot].place);
  for (size_t bone = 0; bone < skeleton().size(); ++bone) {
    Bounds& own = bone_bounds_[bone];
    const int above = bone_above(skeleton(), static_cast<int>(bone));
    if (own.low.x > own.high.x && above >= 0) own = bone_bounds_[above];
    add(own, bind_pose_[bone][3]);
  }
}

int FittedBody::bone_at(size_t spot) const {
  const auto [part, first] = find_triangle(skin_.finest(), skin_.spots()[spot].triangle);
  if (part->skin >= 0) return heaviest_bone(model_, *part, part->indices[first]);
  const int above = bone_above(skeleton(), part->node);
  return above < 0 || skeleton()[part->node].is_bone ? part->node : above;
}

const FittedBody::Posed& FittedBody::posed(size_t stance) {
  Posed& body = posed_[stance];
  if (!body.frames.empty()) return body;
  body.frames = frames_of(anatomy_.skeleton, stances_[stance].locals);
  body.triangles = front_faces_of(posed_shape(model_, 0, body.frames));
  return body;
}

const Bvh& FittedBody::posed_tree(size_t stance) {
  std::optional<Bvh>& tree = posed_trees_[stance];
  return tree ? *tree : tree.emplace(posed(stance).triangles);
}

}  // namespace bakewell
