#include "geometry/characters/fitted_body.h"

#include <algorithm>
#include <map>
#include <utility>

#include "geometry/meshes/authored.h"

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
}

int FittedBody::bone_at(size_t spot) const {
  const auto [part, first] = find_triangle(skin_.finest(), skin_.spots()[spot].triangle);
  if (part->skin < 0) return part->node;
  // Each vertex has its heaviest bone first.
  return model_.skins[part->skin].joints[part->joints[part->indices[first] * part->influence_count()]];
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
