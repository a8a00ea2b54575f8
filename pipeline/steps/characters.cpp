#include "core/json.h"
#include "steps/models.h"
#include "validators/characters/rules.h"

namespace bakewell {
namespace {

Json character_json(const CharacterSpec& spec, const ChainFacts& body, const std::vector<Fitting>& fittings) {
  Json json{{"version", 1},
            {"body", spec.body},
            {"levels", body.levels.size()},
            {"outfits", Json::array()},
            {"ik", Json::array()}};
  if (spec.forced_lod) json["forced_lod"] = *spec.forced_lod;
  for (const Fitting& fitting : fittings) {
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

}  // namespace

void build_character(Build& build, const Declared<CharacterSpec>& character, const MeshFacts& meshes) {
  const CharacterSpec& spec = character.spec;
  const std::string& id = character.subject.asset;
  const auto facts_of = [&](const std::string& name) -> const std::optional<ChainFacts>& {
    return meshes[find_named(build.project.meshes, name).value()];
  };
  Asset asset{.subject = character.subject, .needs = {"mesh/" + spec.body}};
  const auto& body = facts_of(spec.body);
  std::vector<Fitting> fittings;
  for (const OutfitSpec& outfit : spec.outfits) {
    asset.needs.push_back("mesh/" + outfit.mesh);
    if (const auto& facts = facts_of(outfit.mesh); body && facts)
      fittings.push_back({{id, outfit.where}, spec, outfit, *body, *facts});
  }
  if (!body) return build.add(asset);
  for (const Fitting& fitting : fittings) {
    for (const Findings& findings :
         {check_lod_count(fitting), check_starved_bones(fitting), check_skeleton(fitting, build.project.rules.limits)})
      build.verdict.add(findings);
  }
  build.verdict.add(check_pinned_level(character.subject, spec, *body));
  build.verdict.add(check_pin(character.subject, spec, *body, fittings));
  for (const IkSpec& ik : spec.ik) build.verdict.add(check_ik({id, ik.where}, ik, body->skeleton));
  const Hash file = build.engine.blobs().keep(json_text(character_json(spec, *body, fittings)));
  asset.product = {.files = {{"characters/" + character.name + ".json", file}}, .settings = file};
  build.add(asset);
}

}  // namespace bakewell
