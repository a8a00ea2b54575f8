#include "kinds/character/build.h"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>
#include "core/json.h"
#include "kinds/character/dressing.h"
#include "kinds/character/facts.h"
#include "kinds/character/level_sync.h"
#include "kinds/character/parts.h"
#include "kinds/character/playing.h"
#include "kinds/clip/spec.h"
#include "kinds/mesh/facts.h"
#include "kinds/mesh/spec.h"
#include "kinds/package/references.h"

namespace bakewell {
namespace {

constexpr double body_cost_us = 50'000;
constexpr double outfit_cost_us = 1000;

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
    Json& entry = json["outfits"].emplace_back(Json{{"mesh", fitting.outfit.mesh}, {"lod_map", map}});
    if (!fitting.outfit.node.empty()) entry["node"] = fitting.outfit.node;
    if (fitting.worn.fit && !fitting.worn.fit->replaced.empty()) entry["replaces"] = fitting.worn.fit->replaced;
  }
  if (!spec.clips.empty()) json["clips"] = spec.clips;
  for (const IkSpec& ik : spec.ik)
    json["ik"].push_back(
        {{"chain", ik.chain},
         {"target", ik.target_bone.empty() ? Json{{"prop", ik.target_prop}} : Json{{"bone", ik.target_bone}}}});
  return json;
}

/// Of a part that a manifest names. A Blueprint's references have findings of their own.
void check_named_package(Build& build, const Subject& subject, const std::string& part) {
  if (!is_package_name(part)) return;
  const PackageLibrary& library = PackageLibrary::of(build.project());
  if (const auto broken = fault_of_reference(library, part)) return build.diagnostics.validate(subject, *broken);
  const PackageFile* file = library.follow(part).file;
  if (file == nullptr || file->reading.fault || file->reading.package.class_name == "SkeletalMesh") return;
  const std::string detail =
      fmt::format("its class is '{}', and a character needs a SkeletalMesh", file->reading.package.class_name);
  build.diagnostics.validate(subject, SourceFault{SourceFault::Kind::unreadable, file->path, detail});
}

/// Nothing if its body cannot be read.
std::optional<CharacterFacts> gather_parts(Build& build, const Declared<CharacterSpec>& character) {
  const CharacterSpec& spec = character.spec;
  CharacterFacts facts{spec};
  const auto read = [&](const std::string& name, const Location& where) {
    if (!spec.sync) check_named_package(build, {character.subject.asset, where}, name);
    PartFacts part = read_part(build, character.subject.asset, name).value_or(PartFacts{});
    if (part.chain) facts.origins[name] = part.origin;
    return part;
  };
  const PartFacts body = read(spec.body, character.subject.where);
  for (const OutfitSpec& outfit : spec.outfits) {
    const PartFacts part = read(outfit.mesh, outfit.where);
    OutfitFacts& worn = facts.outfits.emplace_back(OutfitFacts{.chain = part.chain, .shape = part.shape});
    if (const auto* mesh = build.project().find<MeshSpec>(outfit.mesh)) {
      worn.sets_levels = sets_levels(mesh->spec);
      worn.match = mesh->spec.match;
    }
    if (const auto other = compare_skeleton_assets(build.project(), spec.body, outfit.mesh))
      facts.other_skeletons[outfit.mesh] = *other;
  }
  if (!body.chain) return std::nullopt;
  facts.body = *body.chain;
  facts.body_shape = body.shape;
  if (spec.sync) apply_level_sync(*spec.sync, facts);
  return facts;
}

}  // namespace

void build_character(Build& build, const Declared<CharacterSpec>& character, Asset& asset) {
  const auto& sync = character.spec.sync;
  asset.has_outputs = !sync;
  auto gathered = gather_parts(build, character);
  if (!gathered) {
    if (sync && sync->forced_level) build.diagnostics.validate(character.subject, BlindPin{*sync->forced_level});
    return;
  }
  CharacterFacts& facts = *gathered;

  gather_shapes(build, character.subject.asset, facts);
  facts.stances = play_clips(build, character.subject, facts);
  fit_outfits(build, character.subject.asset, facts);
  asset.product.emplace();
  if (asset.has_outputs) {
    const Hash file = build.engine.blobs().keep(json_text(character_json(facts)));
    asset.product = {.files = {{"characters/" + character.name + ".json", file}}, .settings = file};
  }
  build.emit(asset, std::move(facts));
}

Declaration declaration_of(const Project& project, const Declared<CharacterSpec>& character) {
  const Inputs inputs = inputs_of_character(project, character);
  AssetIds built_first = inputs.needs;
  std::copy_if(inputs.uses.begin(), inputs.uses.end(), std::back_inserter(built_first),
               [](const AssetId& id) { return id.is(mesh_id) || id.is(clip_id); });
  const Cost cost{.fixed_us = body_cost_us + outfit_cost_us * static_cast<double>(character.spec.outfits.size())};
  return {.inputs = inputs, .entry = to_bytes(character), .reads_facts_of = built_first, .cost = cost};
}

}  // namespace bakewell
