#include "kinds/character/build.h"

#include <algorithm>

#include "core/json.h"
#include "kinds/character/dressing.h"
#include "kinds/character/facts.h"
#include "kinds/mesh/facts.h"
#include "kinds/mesh/spec.h"

namespace bakewell {
namespace {

constexpr StepKind fit_step{"fit", 1};

Json character_json(const CharacterFacts& character) {
  const CharacterSpec& spec = character.spec;
  const ChainFacts& body = character.body;
  Json json{{"version", 1},
            {"body", spec.body},
            {"levels", body.levels.size()},
            {"outfits", Json::array()},
            {"ik", Json::array()}};
  if (spec.forced_lod) json["forced_lod"] = *spec.forced_lod;
  for (const Fitting& fitting : character.fittings()) {
    std::vector<int> map(body.levels.size());
    for (int level = 0; level < count_of(map); ++level)
      map[level] = std::min(fitting.outfit_level(level), count_of(fitting.outfit_facts.levels) - 1);
    json["outfits"].push_back({{"mesh", fitting.outfit.mesh}, {"lod_map", map}});
  }
  for (const IkSpec& ik : spec.ik)
    json["ik"].push_back(
        {{"chain", ik.chain},
         {"target", ik.target_bone.empty() ? Json{{"prop", ik.target_prop}} : Json{{"bone", ik.target_bone}}}});
  return json;
}

std::optional<ChainFacts> chain_of(const Build& build, const std::string& mesh) {
  const auto* facts = build.facts_of<MeshFacts>(mesh_id(mesh));
  return facts == nullptr ? std::nullopt : std::optional(facts->chain);
}

}  // namespace

void build_character(Build& build, const Declared<CharacterSpec>& character, Asset& asset) {
  auto body = chain_of(build, character.spec.body);
  if (!body) return;
  CharacterFacts facts{character.spec, std::move(*body)};
  for (const OutfitSpec& outfit : character.spec.outfits) facts.outfits.push_back(chain_of(build, outfit.mesh));
  if (facts.body.levels.size() > 1 && !facts.outfits.empty()) {
    Wardrobe wardrobe(build, facts);
    const auto compute = [&](StepContext& /*step*/) {
      wardrobe.load(build);
      return wardrobe.find_penetrations();
    };
    facts.penetrations = build.engine.run(character.subject.asset, fit_step, wardrobe.hash(), compute).value;
  }
  const Hash file = build.engine.blobs().keep(json_text(character_json(facts)));
  asset.product = {.files = {{"characters/" + character.name + ".json", file}}, .settings = file};
  build.emit(asset, std::move(facts));
}

}  // namespace bakewell
