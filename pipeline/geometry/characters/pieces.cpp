#include "geometry/characters/pieces.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/groups.h"
#include "geometry/meshes/authored.h"

namespace bakewell {
namespace {

/// The children of an LOD group may be called anything, and nothing then says which is which at another level.
bool can_follow_pieces(const Model& model) {
  std::set<std::string> finest;
  for (const Part& part : model.parts) {
    if (part.level == 0) finest.insert(base_name(model, part.node));
  }
  return std::all_of(model.parts.begin(), model.parts.end(),
                     [&](const Part& part) { return finest.contains(base_name(model, part.node)); });
}

void count_own_levels(GarmentPiece& garment) {
  std::map<int, int> first_levels;
  for (const Part& part : garment.model.parts) {
    int& first = first_levels.try_emplace(part.node, part.level).first->second;
    first = std::min(first, part.level);
  }
  int last_new = 0;
  for (const auto& [node, level] : first_levels) last_new = std::max(last_new, level);
  garment.repeats = last_new + 1 < garment.own_levels;
  garment.own_levels = last_new + 1;
}

}  // namespace

std::vector<GarmentPiece> take_garments(Model& model, bool has_authored_levels) {
  if (!can_follow_pieces(model)) return {};
  const Anatomy anatomy = anatomy_of(model);
  const Names names = garment_pieces(anatomy);
  std::map<std::string, GarmentPiece> by_name;
  double body_m2 = 0;
  for (const MeshPiece& piece : anatomy.pieces) {
    if (!std::binary_search(names.begin(), names.end(), piece.name)) {
      body_m2 += piece.coverage.area_m2();
      continue;
    }
    by_name[piece.name] = {piece.name, {.nodes = model.nodes}, 0, false, piece.coverage.area_m2()};
  }
  for (Part& part : std::exchange(model.parts, {})) {
    const auto garment = by_name.find(base_name(model, part.node));
    Model& owner = garment == by_name.end() ? model : garment->second.model;
    // A file may have a skin for each of hundreds of garments.
    if (&owner != &model && part.skin >= 0) {
      owner.skins.push_back(model.skins[part.skin]);
      part.skin = count_of(owner.skins) - 1;
    }
    owner.parts.push_back(std::move(part));
  }
  std::vector<GarmentPiece> garments;
  for (auto& [name, garment] : by_name) {
    for (int node = 0; node < count_of(model.nodes); ++node)
      garment.model.nodes[node].is_bone = anatomy.skeleton[node].is_bone;
    garment.own_levels = level_count(garment.model);
    if (has_authored_levels) count_own_levels(garment);
    garment.share_of_body /= body_m2;
    garments.push_back(std::move(garment));
  }
  return garments;
}

}  // namespace bakewell
