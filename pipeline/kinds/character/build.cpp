#include "kinds/character/build.h"

#include <algorithm>

#include <fmt/format.h>
#include "core/json.h"
#include "kinds/character/dressing.h"
#include "kinds/character/facts.h"
#include "kinds/character/level_sync.h"
#include "kinds/character/parts.h"
#include "kinds/mesh/facts.h"
#include "kinds/mesh/spec.h"
#include "kinds/package/build.h"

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

/// Of a part that a manifest names. A Blueprint's references have findings of their own.
void check_named_package(Build& build, const Subject& subject, const std::string& part) {
  if (!is_package_name(part)) return;
  const PackageLibrary& library = PackageLibrary::of(build.project);
  if (const auto broken = fault_of_reference(library, part)) return build.verdict.judge(subject, *broken);
  const PackageFile* file = library.follow(part).file;
  if (file == nullptr || file->reading.fault || file->reading.package.class_name == "SkeletalMesh") return;
  const std::string detail =
      fmt::format("its class is '{}', and a character needs a SkeletalMesh", file->reading.package.class_name);
  build.verdict.judge(subject, SourceFault{SourceFault::Kind::unreadable, file->path, detail});
}

/// Nothing if its body cannot be read.
std::optional<CharacterFacts> gather_parts(Build& build, const Declared<CharacterSpec>& character) {
  const CharacterSpec& spec = character.spec;
  CharacterFacts facts{spec};
  const auto read = [&](const std::string& name, const Location& where) -> std::optional<ChainFacts> {
    if (!spec.sync) check_named_package(build, {character.subject.asset, where}, name);
    auto part = read_part(build, character.subject.asset, name);
    if (!part) return std::nullopt;
    facts.origins[name] = part->origin;
    return std::move(part->chain);
  };
  auto body = read(spec.body, character.subject.where);
  for (const OutfitSpec& outfit : spec.outfits) {
    facts.outfits.push_back(read(outfit.mesh, outfit.where));
    if (const auto other = compare_skeleton_assets(build.project, spec.body, outfit.mesh))
      facts.other_skeletons[outfit.mesh] = *other;
  }
  if (!body) return std::nullopt;
  facts.body = std::move(*body);
  if (spec.sync) apply_level_sync(*spec.sync, facts);
  return facts;
}

}  // namespace

void build_character(Build& build, const Declared<CharacterSpec>& character, Asset& asset) {
  const auto& sync = character.spec.sync;
  asset.has_outputs = !sync;
  auto gathered = gather_parts(build, character);
  if (!gathered) {
    if (sync && sync->forced_level) build.verdict.judge(character.subject, BlindPin{*sync->forced_level});
    return;
  }
  CharacterFacts& facts = *gathered;

  const bool has_shape = !sources_of_part(build.project, facts.spec.body).mesh.empty();
  if (has_shape && facts.body.levels.size() > 1 && !facts.outfits.empty()) {
    Wardrobe wardrobe(build, facts);
    const auto compute = [&](StepContext& /*step*/) {
      wardrobe.load(build);
      return wardrobe.find_penetrations();
    };
    facts.penetrations = build.engine.run(character.subject.asset, fit_step, wardrobe.hash(), compute).value;
  }
  asset.product.emplace();
  if (asset.has_outputs) {
    const Hash file = build.engine.blobs().keep(json_text(character_json(facts)));
    asset.product = {.files = {{"characters/" + character.name + ".json", file}}, .settings = file};
  }
  build.emit(asset, std::move(facts));
}

Names remarks_on_characters(const Build& build, const Wanted& covers) {
  Names unread;
  Names unweighed;
  for (const auto& [subject, name, spec] : build.project.declared<CharacterSpec>()) {
    if (!covers(subject.asset) || build.find(subject.asset) == nullptr) continue;
    const auto* facts = build.facts_of<CharacterFacts>(subject.asset);
    const auto is_unread = [&](const std::string& part) {
      return is_package_name(part) && (facts == nullptr || !facts->origins.contains(part));
    };
    const auto has_unread_mesh = [&](const OutfitSpec& outfit) { return is_unread(outfit.mesh); };
    if (spec.body.empty() || is_unread(spec.body) ||
        std::any_of(spec.outfits.begin(), spec.outfits.end(), has_unread_mesh) ||
        (facts != nullptr && !spec.ik.empty() && facts->lacks_body_bones()))
      unread.push_back(name);
    if (facts == nullptr || facts->body.levels.back().dropped_bones.empty()) continue;
    const auto lacks_weights = [&](const OutfitSpec& outfit) {
      return outfit.follows_body && facts->origin_of(outfit.mesh) == PartOrigin::package;
    };
    if (std::any_of(spec.outfits.begin(), spec.outfits.end(), lacks_weights)) unweighed.push_back(name);
  }
  Names remarks;
  if (!unread.empty())
    remarks.push_back("These characters are not checked in full, as a package of theirs is absent or unread: " +
                      listed(unread, 4) + ".");
  if (!unweighed.empty())
    remarks.push_back("Starved bones are not judged in these, as an outfit has no source file of its own here: " +
                      listed(unweighed, 4) + ".");
  return remarks;
}

}  // namespace bakewell
