#include "kinds/character/dressing.h"

#include <algorithm>
#include <functional>
#include <optional>

#include "geometry/characters/pieces.h"
#include "geometry/meshes/authored.h"
#include "kinds/character/parts.h"
#include "kinds/character/wardrobe.h"
#include "kinds/mesh/spec.h"

namespace bakewell {
namespace {

// Of the body's area. Artists leave smaller things off a far level on purpose.
constexpr double least_share_missed_far_away = 0.05;
// Of a model's diagonal. One whose pivot is farther outside it than this was not modelled for a socket.
constexpr double farthest_pivot_for_a_socket = 0.5;

struct GarmentNode {
  std::string name;
  Hash model;
  std::vector<LodFacts> levels;  ///< With only their triangles and weighted bones.
  std::optional<ShortNode> short_node;
};

struct Undressed {
  Hash body;
  std::vector<GarmentNode> garments;
};

int level_with_shape(const ChainFacts& chain, int level) {
  const bool exists = level < std::min(chain.own_levels, count_of(chain.levels));
  return exists && chain.levels[level].origin != LodFacts::Origin::impostor ? level : -1;
}

std::vector<int> levels_with_shape(const ChainFacts& body, const ChainFacts& part, const std::vector<int>& map) {
  std::vector<int> levels;
  for (int level = 0; level < count_of(body.levels); ++level) {
    const int own = level < count_of(map) ? map[level] : level;
    levels.push_back(level_with_shape(body, level) < 0 ? -1 : level_with_shape(part, own));
  }
  return levels;
}

Undressed undress(StepContext& step, const Hash& dressed, int level_total, bool has_authored_levels) {
  auto model = step.blobs().load<Model>(dressed);
  std::erase_if(model.parts, [&](const Part& part) { return part.level >= level_total; });
  Undressed result;
  for (const GarmentPiece& piece : take_garments(model, has_authored_levels)) {
    GarmentNode& node = result.garments.emplace_back(GarmentNode{piece.name, step.store(to_bytes(piece.model))});
    for (int level = 0; level < level_total; ++level)
      node.levels.push_back({.triangles = static_cast<int>(triangles_at(piece.model, level)),
                             .weighted_bones = weighted_bones(piece.model, level)});
    if (piece.own_levels < level_total && piece.share_of_body >= least_share_missed_far_away)
      node.short_node = {piece.own_levels, piece.repeats};
  }
  result.body = step.store(to_bytes(model));
  return result;
}

constexpr Step garments_step({"garments", 1}, undress);

std::unique_ptr<FittedBody> prepare_body(const BlobStore& blobs, const Hash& model,
                                         const std::vector<Stance>& stances) {
  return std::make_unique<FittedBody>(blobs.load<Model>(model), stances);
}

auto try_on(StepContext& step, const Prepared<FittedBody>& body, const PartShape& outfit) {
  return fit_outfit(body.get(step), *load_garment(step, outfit.model), outfit.levels, outfit.file_name);
}

constexpr Step fit_step({"fit", 2}, try_on);

void add_garment_nodes(Build& build, const AssetId& id, const MeshFacts& body, CharacterFacts& character) {
  if (garment_pieces(body.anatomy).empty()) return;
  PartShape& shape = character.body_shape;
  const auto level_total =
      static_cast<int>(std::count_if(shape.levels.begin(), shape.levels.end(), [](int level) { return level >= 0; }));
  const Undressed undressed = build.engine.run(id, garments_step, shape.model, level_total, !body.sets_levels).value;
  shape.model = undressed.body;
  for (const GarmentNode& node : undressed.garments) {
    // It has the body's own skeleton, so there is none to compare.
    ChainFacts chain{std::vector<LodFacts>(character.body.levels.size())};
    for (int level = 0; level < level_total; ++level) {
      chain.levels[level] = node.levels[level];
      character.body.levels[level].triangles -= node.levels[level].triangles;
    }
    character.spec.outfits.push_back({.mesh = character.spec.body,
                                      .where = build.subject_of(mesh_id(character.spec.body)).where,
                                      .node = node.name});
    character.outfits.push_back({.chain = std::make_shared<ChainFacts>(std::move(chain)),
                                 .shape = {node.model, shape.levels, node.name},
                                 .short_node = node.short_node});
  }
}

bool is_modelled_in_place(const Inspection& inspection) {
  const glm::dvec3 low(inspection.low[0], inspection.low[1], inspection.low[2]);
  const glm::dvec3 high(inspection.high[0], inspection.high[1], inspection.high[2]);
  return glm::length(glm::clamp(glm::dvec3(0), low, high)) > farthest_pivot_for_a_socket * glm::distance(low, high);
}

}  // namespace

Model model_of(const Build& build, const PartShape& shape) {
  return shape.model == Hash{} ? Model{} : build.engine.blobs().load<Model>(shape.model);
}

void gather_shapes(Build& build, const AssetId& id, CharacterFacts& character) {
  const CharacterSpec& spec = character.spec;
  const Skeleton& skeleton = character.body.skeleton;
  if (std::none_of(skeleton.begin(), skeleton.end(), std::mem_fn(&Bone::is_bone))) character.body_shape = {};
  if (character.body_shape.model == Hash{}) return;
  character.body_shape.levels = levels_with_shape(character.body, character.body, {});
  for (size_t number = 0; number < spec.outfits.size(); ++number) {
    const OutfitSpec& outfit = spec.outfits[number];
    OutfitFacts& worn = character.outfits[number];
    if (worn.chain && outfit.follows_body && character.origin_of(outfit.mesh) != PartOrigin::package)
      worn.shape.levels = levels_with_shape(character.body, *worn.chain, outfit.lod_map);
  }
  const MeshFacts* body = mesh_of_part(build, spec.body);
  if (spec.finds_outfits && body != nullptr) add_garment_nodes(build, id, *body, character);
}

void fit_outfits(Build& build, const AssetId& id, CharacterFacts& character) {
  if (character.body_shape.model == Hash{}) return;
  const Prepared<FittedBody> body(prepare_body, character.body_shape.model, character.stances);
  for (size_t number = 0; number < character.outfits.size(); ++number) {
    OutfitFacts& outfit = character.outfits[number];
    const PartShape& shape = outfit.shape;
    if (shape.levels.empty()) continue;
    if (shape.model != Hash{}) outfit.fit = build.engine.run(id, fit_step, body, shape).value;
    const MeshFacts* mesh = mesh_of_part(build, character.spec.outfits[number].mesh);
    const bool is_attached = outfit.fit && outfit.fit->binding.is_attached;
    outfit.is_left_behind = !is_attached && mesh != nullptr && is_modelled_in_place(mesh->inspection);
  }
}

}  // namespace bakewell
