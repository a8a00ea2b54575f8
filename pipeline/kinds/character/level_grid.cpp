#include "kinds/character/level_grid.h"

#include <fmt/format.h>

#include "kinds/character/facts.h"

namespace bakewell {
namespace {

constexpr PageSection grids_section{.place = 10, .title = "Characters"};

std::string outfit_cell(const Fitting& fitting, int level) {
  const int own = fitting.outfit_level(level);
  if (own >= count_of(fitting.outfit_facts.levels)) return R"(<td class="bad">no such level)";
  const Names starved = fitting.starved_bones(level);
  if (starved.empty()) return fmt::format("<td>{}", fitting.outfit_facts.levels[own].triangles);
  return fmt::format(R"(<td class="bad">starved of {})", markup_text(listed(starved, 3)));
}

std::string level_grid(const AssetId& id, const CharacterFacts& character) {
  const std::vector<LevelFacts>& levels = character.body.levels;
  std::string html = R"(<table class="item"><tr><th>)" + markup_text(id.text());
  for (size_t level = 0; level < levels.size(); ++level) html += fmt::format("<th>Level {}", level);
  html += "<tr><td>" + markup_text(character.spec.body);
  for (const LevelFacts& level : levels) html += fmt::format("<td>{}", level.triangles);
  for (size_t number = 0; number < character.outfits.size(); ++number) {
    const OutfitSpec& outfit = character.spec.outfits[number];
    html += "<tr><td>" + markup_text(outfit.mesh);
    const auto& facts = character.outfits[number];
    if (!facts) continue;
    for (int level = 0; level < count_of(levels); ++level)
      html += outfit_cell({character.spec, outfit, character.body, *facts}, level);
  }
  return html + "</table>";
}

}  // namespace

void add_level_grids(const Build& build, Page& page) {
  std::string html;
  for (const auto& character : build.project.declared<CharacterSpec>()) {
    if (const auto* facts = build.facts_of<CharacterFacts>(character.subject.asset))
      html += level_grid(character.subject.asset, *facts);
  }
  page.add(grids_section, html);
}

}  // namespace bakewell
