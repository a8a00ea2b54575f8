#include "kinds/character/dressed_pictures.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "geometry/meshes/authored.h"
#include "kinds/character/dressing.h"
#include "report/markup.h"
#include "report/model_picture.h"

namespace bakewell {
namespace {

constexpr int dressed_pixels = 200;
constexpr size_t most_poses_pictured = 4;
constexpr size_t most_faults_pictured = 8;
// More than this are a wardrobe, and not a costume. Some that do not overlap are then worn, of the first so many.
constexpr size_t most_outfits_worn_at_once = 6;
constexpr size_t most_outfits_tried = 300;
constexpr double most_overlap = 0.5;
constexpr double least_share_pictured = 0.02;

/// A body in some of its outfits.
class Costume {
 public:
  Costume(const Build& build, const CharacterFacts& character)
      : character_(character), body_(model_of(build, character.body_shape)), skeleton_(skeleton_of(body_)) {}

  void put_on(const OutfitFacts& outfit, Model model) {
    Skeleton own = skeleton_of(model);
    worn_.push_back({&outfit, std::move(model), std::move(own)});
    const Names replaced = outfit.fit ? outfit.fit->replaced : Names{};
    std::erase_if(body_.parts, [&](const Part& part) { return contains(replaced, base_name(body_, part.node)); });
  }

  /// From the front and from behind, with a red dot wherever skin comes through.
  std::string pictures(int level, std::optional<size_t> stance) const {
    constexpr ModelPicture::Colour skin{235, 200, 170};
    constexpr std::array<ModelPicture::Colour, 3> cloths{{{110, 150, 215}, {120, 185, 140}, {170, 150, 205}}};
    Shape finest;
    for (const Shape& shape : shapes(0, stance)) append(finest, shape);
    const std::vector<Shape> all = shapes(level, stance);
    std::string html;
    for (const bool from_behind : {false, true}) {
      ModelPicture picture(bounds_of(finest), dressed_pixels, from_behind);
      for (size_t number = 0; number < all.size(); ++number)
        picture.draw(all[number], number == 0 ? skin : cloths[(number - 1) % cloths.size()]);
      mark(level, stance, picture);
      html += fmt::format(R"(<img alt="{} from {}" src="{}">)", markup_text(caption(level, stance)),
                          from_behind ? "behind" : "the front", picture.uri());
    }
    return html;
  }

  std::string caption(int level, std::optional<size_t> stance) const {
    if (!stance) return fmt::format("Level {}", level);
    return fmt::format("{} at {:.2f} s", character_.stances[*stance].clip, character_.stances[*stance].time_s);
  }

 private:
  struct Worn {
    const OutfitFacts* facts = nullptr;
    Model model;
    Skeleton skeleton;
  };

  /// The body's first.
  std::vector<Shape> shapes(int level, std::optional<size_t> stance) const {
    const Frames frames = stance ? frames_of(skeleton_, character_.stances[*stance].locals) : bind_frames(skeleton_);
    std::vector<Shape> all{posed_shape(body_, character_.body_shape.levels[level], frames)};
    for (const auto& [facts, model, own] : worn_)
      all.push_back(posed_shape(model, facts->shape.levels[level], Wearing(model, own, skeleton_).frames_on(frames)));
    return all;
  }

  void mark(int level, std::optional<size_t> stance, ModelPicture& picture) const {
    for (const Worn& worn : worn_) {
      for (const Penetration& found : worn.facts->fit.value().penetrations) {
        if (found.level != level || found.stance != stance) continue;
        for (const auto& [x, y, z] : found.places) picture.mark({x, y, z});
      }
    }
  }

  const CharacterFacts& character_;
  Model body_;
  Skeleton skeleton_;
  std::vector<Worn> worn_;
};

/// Whether most of a garment is on bones that others are on already. Else it joins them.
bool is_crowded_out(const Model& model, std::map<std::string, double>& areas_m2) {
  const Anatomy anatomy = anatomy_of(model);
  const Coverage coverage = anatomy.coverage();
  double shared_m2 = 0;
  for (const auto& [bone, surface] : coverage.by_bone)
    shared_m2 += std::min(surface.area_m2, areas_m2[anatomy.skeleton[bone].name]);
  if (shared_m2 > most_overlap * coverage.area_m2()) return true;
  for (const auto& [bone, surface] : coverage.by_bone) areas_m2[anatomy.skeleton[bone].name] += surface.area_m2;
  return false;
}

Costume usual_costume(const Build& build, const CharacterFacts& character) {
  Costume costume(build, character);
  std::map<std::string, double> areas_m2;
  const size_t count = character.outfits.size();
  for (size_t number = 0; number < count; number += count / most_outfits_tried + 1) {
    const OutfitFacts& outfit = character.outfits[number];
    if (!outfit.fit) continue;
    Model model = model_of(build, outfit.shape);
    if (count <= most_outfits_worn_at_once || !is_crowded_out(model, areas_m2))
      costume.put_on(outfit, std::move(model));
  }
  return costume;
}

/// The worst first.
std::string rows_of_faults(const Build& build, const CharacterFacts& character) {
  struct Fault {
    size_t outfit = 0;
    Penetration where;
  };
  std::vector<Fault> faults;
  for (size_t number = 0; number < character.outfits.size(); ++number) {
    const auto& fit = character.outfits[number].fit;
    if (!fit) continue;
    const bool is_misplaced = fit->adrift_m > 0 || !fit->binding.faults(usual_drift_m, usual_turn_deg).empty();
    Penetration worst{.share = is_misplaced ? 1.0 : 0.0};
    for (const Penetration& found : fit->penetrations) worst = found.share > worst.share ? found : worst;
    if (worst.share > least_share_pictured) faults.push_back({number, worst});
  }
  std::stable_sort(faults.begin(), faults.end(),
                   [](const Fault& a, const Fault& b) { return a.where.share > b.where.share; });
  faults.resize(std::min(faults.size(), most_faults_pictured));
  std::string html;
  for (const auto& [number, where] : faults) {
    Costume costume(build, character);
    costume.put_on(character.outfits[number], model_of(build, character.outfits[number].shape));
    html += fmt::format(R"(<tr><td>{}<br><small>{}</small><td colspan="{}">{})",
                        markup_text(character.spec.outfits[number].name()),
                        markup_text(costume.caption(where.level, where.stance)), character.body.levels.size(),
                        costume.pictures(where.level, where.stance));
  }
  return html;
}

}  // namespace

std::string dressed_rows(const Build& build, const CharacterFacts& character, bool has_findings) {
  if (character.body_shape.model == Hash{}) return "";
  const Costume costume = usual_costume(build, character);
  std::string html = "<tr><td>Dressed";
  for (int level = 0; level < count_of(character.body.levels); ++level) html += "<td>" + costume.pictures(level, {});
  if (!character.stances.empty())
    html += fmt::format(R"(<tr><td>Posed<td colspan="{}">)", character.body.levels.size());
  for (size_t stance = 0; stance < std::min(character.stances.size(), most_poses_pictured); ++stance)
    html += fmt::format(R"(<figure class="pose">{}<figcaption>{}</figcaption></figure>)", costume.pictures(0, stance),
                        markup_text(costume.caption(0, stance)));
  return html + (has_findings ? rows_of_faults(build, character) : "");
}

}  // namespace bakewell
