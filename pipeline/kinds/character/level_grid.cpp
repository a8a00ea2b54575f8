#include "kinds/character/level_grid.h"

#include <fmt/format.h>

#include <algorithm>

#include "kinds/character/dressing.h"
#include "report/model_picture.h"

namespace bakewell {
namespace {

constexpr PageSection grids_section{.place = 10, .title = "Characters"};
constexpr int dressed_pixels = 200;
// More pictures than this make a page too heavy to mail.
constexpr size_t most_pictured_characters = 40;

/// A package does not say how many its lower levels have.
std::string triangles_cell(const LodFacts& level) {
  return level.triangles > 0 ? fmt::format("<td>{}", level.triangles) : "<td>yes";
}

std::string outfit_cell(const Fitting& fitting, int level) {
  const int own = fitting.outfit_level(level);
  const auto& gap = fitting.outfit.gap;
  if (own >= count_of(fitting.outfit_facts.levels) || (gap && level >= gap->body_level))
    return R"(<td class="bad">no such level)";
  const Names starved = fitting.starved_bones(level);
  if (starved.empty()) return triangles_cell(fitting.outfit_facts.levels[own]);
  return fmt::format(R"(<td class="bad">starved of {})", markup_text(listed(starved, 3)));
}

/// From the front and from behind, with a red dot wherever skin comes through.
std::string dressed_row(const Build& build, const CharacterFacts& character) {
  constexpr ModelPicture::Colour skin{235, 200, 170};
  constexpr std::array<ModelPicture::Colour, 3> cloths{{{110, 150, 215}, {120, 185, 140}, {170, 150, 205}}};
  Wardrobe wardrobe(build, character);
  wardrobe.load(build);
  Shape finest;
  for (size_t garment = 0; garment < wardrobe.garment_count(); ++garment) append(finest, wardrobe.shape_of(garment, 0));
  if (finest.empty()) return "";
  std::string html = "<tr><td>Dressed";
  for (int level = 0; level < wardrobe.level_count(); ++level) {
    html += "<td>";
    for (const bool from_behind : {false, true}) {
      ModelPicture picture(bounds_of(finest), dressed_pixels, from_behind);
      for (size_t garment = 0; garment < wardrobe.garment_count(); ++garment)
        picture.draw(wardrobe.shape_of(garment, level), garment == 0 ? skin : cloths[(garment - 1) % cloths.size()]);
      for (const LevelPenetration& found : character.penetrations) {
        if (found.level != level) continue;
        for (const auto& [x, y, z] : found.skin.places) picture.mark({x, y, z});
      }
      html += fmt::format(R"(<img alt="Level {} from {}" src="{}"><br>)", level, from_behind ? "behind" : "the front",
                          picture.uri());
    }
  }
  return html;
}

std::string level_grid(const AssetId& id, const CharacterFacts& character) {
  const std::vector<LodFacts>& levels = character.body.levels;
  std::string html = R"(<table class="item"><tr><th>)" + markup_text(id.text());
  for (size_t level = 0; level < levels.size(); ++level) html += fmt::format("<th>Level {}", level);
  html += "<tr><td>" + markup_text(character.spec.body);
  for (const LodFacts& level : levels) html += triangles_cell(level);
  for (size_t number = 0; number < character.outfits.size(); ++number) {
    const OutfitSpec& outfit = character.spec.outfits[number];
    html += "<tr><td>" + markup_text(outfit.mesh);
    const auto& facts = character.outfits[number];
    if (!facts) continue;
    for (int level = 0; level < count_of(levels); ++level)
      html += outfit_cell({character.spec, outfit, character.body, *facts}, level);
  }
  return html;
}

}  // namespace

void add_level_grids(const Build& build, Page& page) {
  std::vector<AssetId> ids;
  for (const auto& character : build.project.declared<CharacterSpec>()) ids.push_back(character.subject.asset);
  std::stable_partition(ids.begin(), ids.end(),
                        [&](const AssetId& id) { return !build.verdict.findings_of(id).empty(); });
  std::string html;
  for (size_t number = 0; number < ids.size(); ++number) {
    if (const auto* facts = build.facts_of<CharacterFacts>(ids[number]))
      html += level_grid(ids[number], *facts) + (number < most_pictured_characters ? dressed_row(build, *facts) : "") +
              "</table>";
  }
  page.add(grids_section, html);
}

}  // namespace bakewell
