#include "kinds/character/dressing.h"

#include <algorithm>
#include "kinds/character/parts.h"
#include "kinds/mesh/facts.h"
#include "kinds/mesh/spec.h"

namespace bakewell {
namespace {

constexpr size_t skin_samples = 10'000;

// Enough to mark in a picture.
constexpr size_t most_places = 300;

int level_with_shape(const ChainFacts& chain, int level) {
  const bool exists = level < std::min(chain.own_levels, count_of(chain.levels));
  return exists && chain.levels[level].origin != LodFacts::Origin::impostor ? level : -1;
}

void thin_places(Penetration& found) {
  const size_t step = found.places.size() / most_places + 1;
  size_t kept = 0;
  for (size_t i = 0; i < found.places.size(); i += step) found.places[kept++] = found.places[i];
  found.places.resize(kept);
}

}  // namespace

Wardrobe::Wardrobe(const Build& build, const CharacterFacts& character) {
  const auto add = [&](const std::string& mesh, const std::vector<int>& map) {
    Garment& garment = garments_.emplace_back();
    const auto* facts = build.facts_of<MeshFacts>(mesh_id(sources_of_part(build.project, mesh).mesh));
    if (facts != nullptr) garment.blob = facts->bare_levels;
    for (int level = 0; level < count_of(character.body.levels); ++level)
      garment.levels.push_back(
          facts == nullptr ? -1 : level_with_shape(facts->chain, level < count_of(map) ? map[level] : level));
  };
  add(character.spec.body, {});
  for (const OutfitSpec& outfit : character.spec.outfits) add(outfit.mesh, outfit.lod_map);
}

void Wardrobe::load(const Build& build) {
  for (const Garment& garment : garments_)
    models_.push_back(garment.blob == Hash{} ? Model{} : from_bytes<Model>(build.engine.blobs().get(garment.blob)));
}

Shape Wardrobe::shape_of(size_t garment, int body_level) const {
  return bakewell::shape_of(models_[garment], models_[garment].parts, garments_[garment].levels[body_level]);
}

std::vector<LevelPenetration> Wardrobe::find_penetrations() const {
  std::vector<LevelPenetration> all;
  for (size_t garment = 1; garment < garments_.size(); ++garment) {
    const CoveredSkin covered(models_.front(), shape_of(garment, 0), skin_samples);
    for (int level = 1; level < level_count(); ++level) {
      Penetration found = covered.penetration(shape_of(0, level), shape_of(garment, level));
      thin_places(found);
      if (!found.places.empty()) all.push_back({garment - 1, level, std::move(found)});
    }
  }
  return all;
}

}  // namespace bakewell
