#include "kinds/character/exhibit.h"

#include <algorithm>
#include <set>

#include "core/groups.h"
#include "kinds/character/dressed_pictures.h"
#include "kinds/character/parts.h"
#include "kinds/clip/spec.h"
#include "kinds/mesh/spec.h"

namespace bakewell {
namespace {

// More than this are a wardrobe, and not a costume. Some that do not overlap are then worn, of the first so many.
constexpr size_t most_outfits_worn_at_once = 6;
constexpr size_t most_outfits_tried = 300;
constexpr double most_overlap = 0.5;
// Less is found at nearly every hem.
constexpr double least_share_shown = 0.005;

/// Whether most of a garment is on bones that others are on already. Else it joins them.
bool is_crowded_out(const Anatomy& anatomy, std::map<std::string, double>& areas_m2) {
  const Coverage coverage = anatomy.coverage();
  double shared_m2 = 0;
  for (const auto& [bone, surface] : coverage.by_bone)
    shared_m2 += std::min(surface.area_m2, areas_m2[anatomy.skeleton[bone].name]);
  if (shared_m2 > most_overlap * coverage.area_m2()) return true;
  for (const auto& [bone, surface] : coverage.by_bone) areas_m2[anatomy.skeleton[bone].name] += surface.area_m2;
  return false;
}

/// The numbers of the outfits that it is first shown in.
std::vector<size_t> usual_costume(const Build& build, const CharacterFacts& character) {
  std::vector<size_t> worn;
  std::map<std::string, double> areas_m2;
  const size_t count = character.outfits.size();
  for (size_t number = 0; number < count; number += count / most_outfits_tried + 1) {
    const OutfitSpec& outfit = character.spec.outfits[number];
    if (!character.outfits[number].fit) continue;
    const MeshFacts* mesh = outfit.node.empty() ? mesh_of_part(build, outfit.mesh) : nullptr;
    if (count <= most_outfits_worn_at_once || mesh == nullptr || !is_crowded_out(mesh->anatomy, areas_m2))
      worn.push_back(number);
  }
  return worn;
}

/// Null for a package that no mesh stands for.
Json mesh_id_of_part(const Build& build, const std::string& part) {
  if (mesh_of_part(build, part) == nullptr) return {};
  return mesh_id(sources_of_part(build.project(), part).mesh).text();
}

/// What an outfit shows at one of the body's levels.
Json worn_level_json(const Fitting& fitting, int level) {
  const int own = fitting.outfit_level(level);
  const int own_count = count_of(fitting.outfit_facts.levels);
  const auto& gap = fitting.outfit.gap;
  const auto& short_node = fitting.worn.short_node;
  Json json{{"level", std::min(own, own_count - 1)}};
  if (own >= own_count || (gap && level >= gap->body_level) || (short_node && level >= short_node->levels)) {
    json["is_missing"] = true;
    return json;
  }
  json["triangles"] = fitting.outfit_facts.levels[own].triangles;
  if (const Names starved = fitting.starved_bones(level); !starved.empty()) json["starved"] = starved;
  return json;
}

class CharacterExhibit {
 public:
  CharacterExhibit(const Build& build, const CharacterFacts& character, ExhibitWriter& writer)
      : build_(build), character_(character), writer_(writer), costume_(usual_costume(build, character)) {}

  void write() {
    Json details{{"body", mesh_id_of_part(build_, character_.spec.body)},
                 {"body_name", character_.spec.body},
                 {"levels", Json::array()},
                 {"outfits", Json::array()},
                 {"clips", Json::array()}};
    wear(details["body"]);
    for (const LodFacts& level : character_.body.levels)
      details["levels"].push_back({{"triangles", level.triangles}, {"screen_size", level.screen_size}});
    for (const Fitting& fitting : character_.fittings()) details["outfits"].push_back(outfit_json(fitting));
    for (const std::string& clip : character_.spec.clips) wear(details["clips"].emplace_back(clip_id(clip).text()));
    details["poses"] = poses_json();
    sort_unique(writer_.exhibit.worn);
    // Before any mesh with no finding.
    writer_.exhibit.concern = 1;
    writer_.fields.update({{"levels", character_.body.levels.size()},
                           {"outfits", character_.outfits.size()},
                           {"loads", texts_of(writer_.exhibit.worn)},
                           {"details", writer_.attach_json(Shelf::models, details)}});
    if (character_.body_shape.model != Hash{})
      writer_.fields["picture"] = writer_.attach(dressed_picture(character_, costume_, 0, {}, false));
  }

 private:
  void wear(const Json& id) {
    if (id.is_string()) writer_.exhibit.worn.push_back(AssetId::from_text(id));
  }

  Json outfit_json(const Fitting& fitting) {
    const auto number = static_cast<size_t>(&fitting.worn - character_.outfits.data());
    Json json{{"name", fitting.outfit.name()}, {"mesh", mesh_id_of_part(build_, fitting.outfit.mesh)},
              {"node", fitting.outfit.node},   {"is_usual", contains(costume_, number) || !fitting.outfit.node.empty()},
              {"levels", Json::array()},       {"replaces", Json::array()},
              {"spots", Json::array()}};
    wear(json["mesh"]);
    for (int level = 0; level < count_of(character_.body.levels); ++level)
      json["levels"].push_back(worn_level_json(fitting, level));
    if (!fitting.worn.fit) return json;
    const Fit& fit = *fitting.worn.fit;
    json["replaces"] = fit.replaced;
    for (const Penetration& found : fit.penetrations) {
      if (found.share >= least_share_shown) json["spots"].push_back(spots_json(found));
    }
    picture_fault(fitting.outfit.name(), number, fit);
    return json;
  }

  Json spots_json(const Penetration& found) {
    std::vector<double> places;
    for (const auto& place : found.places) {
      for (const float number : place) places.push_back(round_to(number, 1e4));
    }
    if (found.stance) stances_.insert(*found.stance);
    return {{"level", found.level},
            {"pose", found.stance ? Json(*found.stance) : Json()},
            {"share", round_to(found.share, 1e3)},
            {"places", places}};
  }

  /// From the front and from behind, where it is worst.
  void picture_fault(const std::string& name, size_t outfit, const Fit& fit) {
    const bool is_misplaced = fit.adrift_m > 0 || !fit.binding.faults(usual_drift_m, usual_turn_deg).empty();
    Penetration worst{.share = is_misplaced ? 1.0 : 0.0};
    for (const Penetration& found : fit.penetrations) worst = found.share > worst.share ? found : worst;
    if (worst.share < least_share_shown) return;
    for (const bool from_behind : {false, true}) {
      writer_.fields["fault_pictures"][name].push_back(
          writer_.attach(dressed_picture(character_, {outfit}, worst.level, worst.stance, from_behind)));
    }
  }

  /// Those in which the body comes through, by number, with each bone's matrix in the model's space.
  Json poses_json() const {
    Json poses = Json::object();
    const Skeleton& skeleton = character_.body.skeleton;
    for (const size_t number : stances_) {
      const Stance& stance = character_.stances.at(number);
      const Frames frames = frames_of(skeleton, stance.locals);
      Json bones = Json::object();
      for (size_t node = 0; node < skeleton.size(); ++node) {
        if (!skeleton[node].is_bone) continue;
        std::vector<double> numbers(16);
        for (int k = 0; k < 16; ++k) numbers[k] = round_to(frames[node][k / 4][k % 4], 1e7);
        bones[skeleton[node].name] = numbers;
      }
      poses[std::to_string(number)] = {{"clip", stance.clip}, {"time", stance.time_s}, {"bones", std::move(bones)}};
    }
    return poses;
  }

  const Build& build_;
  const CharacterFacts& character_;
  ExhibitWriter& writer_;
  std::vector<size_t> costume_;
  std::set<size_t> stances_;
};

}  // namespace

void exhibit_character(Build& build, const Asset& asset, ExhibitWriter& writer) {
  if (const auto* facts = std::any_cast<CharacterFacts>(&asset.facts)) CharacterExhibit(build, *facts, writer).write();
}

}  // namespace bakewell
