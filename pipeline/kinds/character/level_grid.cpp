#include "kinds/character/level_grid.h"

#include <fmt/format.h>

#include <algorithm>

#include "kinds/character/dressed_pictures.h"
#include "report/markup.h"

namespace bakewell {
namespace {

constexpr PageSection grids_section{.place = 10, .title = "Characters"};
constexpr size_t most_rows_of_outfits = 60;

// More pictures than this make a page too heavy to mail.
constexpr size_t most_pictured_characters = 40;

constexpr const char* bad_cell = R"(<td class="bad">)";

/// A package does not say how many its lower levels have.
std::string triangles_cell(const LodFacts& level) {
  return level.triangles > 0 ? fmt::format("<td>{}", level.triangles) : "<td>yes";
}

std::string outfit_cell(const Fitting& fitting, int level) {
  const int own = fitting.outfit_level(level);
  const auto& gap = fitting.outfit.gap;
  const auto& short_node = fitting.worn.short_node;
  if (own >= count_of(fitting.outfit_facts.levels) || (gap && level >= gap->body_level) ||
      (short_node && level >= short_node->levels))
    return std::string(bad_cell) + "no such level";
  const Names starved = fitting.starved_bones(level);
  if (starved.empty()) return triangles_cell(fitting.outfit_facts.levels[own]);
  return fmt::format("{}starved of {}", bad_cell, markup_text(listed(starved, 3)));
}

std::string level_grid(const AssetId& id, const CharacterFacts& character) {
  const std::vector<LodFacts>& levels = character.body.levels;
  std::string html = R"(<table class="item"><tr><th>)" + markup_text(id.text());
  for (size_t level = 0; level < levels.size(); ++level) html += fmt::format("<th>Level {}", level);
  html += "<tr><td>" + markup_text(character.spec.body);
  for (const LodFacts& level : levels) html += triangles_cell(level);
  const std::vector<Fitting> fittings = character.fittings();
  Names rows;
  for (const Fitting& fitting : fittings) {
    std::string& row = rows.emplace_back("<tr><td>" + markup_text(fitting.outfit.name()));
    if (fitting.worn.fit && !fitting.worn.fit->replaced.empty())
      row += "<br><small>in place of " + markup_text(listed(fitting.worn.fit->replaced, 3)) + "</small>";
    for (int level = 0; level < count_of(levels); ++level) row += outfit_cell(fitting, level);
  }
  if (rows.size() <= most_rows_of_outfits) return html + joined(rows, "");
  std::stable_partition(rows.begin(), rows.end(),
                        [](const std::string& row) { return row.find(bad_cell) != std::string::npos; });
  rows.resize(most_rows_of_outfits);
  return html + joined(rows, "") + fmt::format("<tr><td>and {} more", fittings.size() - rows.size());
}

}  // namespace

void add_level_grids(const Build& build, Page& page) {
  std::vector<AssetId> ids;
  for (const auto& [id, asset] : build.assets()) {
    if (id.is(character_id)) ids.push_back(id);
  }
  const auto has_findings = [&](const AssetId& id) { return !build.diagnostics.findings_of(id).empty(); };
  std::stable_partition(ids.begin(), ids.end(), has_findings);
  Names tables(ids.size());
  in_parallel(ids.size(), [&](size_t number) {
    const auto* facts = build.facts_of<CharacterFacts>(ids[number]);
    if (facts == nullptr) return;
    const bool is_pictured = number < most_pictured_characters;
    tables[number] = level_grid(ids[number], *facts) +
                     (is_pictured ? dressed_rows(build, *facts, has_findings(ids[number])) : "") + "</table>";
  });
  page.add(grids_section, joined(tables, ""));
}

}  // namespace bakewell
