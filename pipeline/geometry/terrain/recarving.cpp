#include "geometry/terrain/recarving.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace bakewell {
namespace {

// Beside the rounding of the file's own steps.
constexpr double parallel_within_m = 0.01;
constexpr double least_break_m = 0.05;
// A road that is new shows no such shape, so each block of samples is judged by itself.
constexpr int block_samples = 32;
constexpr int least_sections = 12;
constexpr double least_share_of_sections = 0.6;
constexpr int least_blocks = 2;
constexpr double least_share_of_blocks = 0.25;

/// A row or column of samples that leads out over a road's edge.
struct EdgeSection {
  Cell last;            ///< In the level margin.
  Cell step;            ///< Outwards.
  double beyond_m = 0;  ///< How far the next sample lies beyond the margin.
  double step_m = 0;    ///< And how much farther each one after it.
};

std::vector<EdgeSection> sections_over(const BedEdge& edge, const Layout& layout, Cell first) {
  const Vec2 corner = layout.position(first.x, first.y);
  const Vec2 from = (edge.from.xy() - corner) * (1 / layout.spacing_m);
  const Vec2 to = (edge.to.xy() - corner) * (1 / layout.spacing_m);
  const Vec2 outward = right_of(unit(from - to));
  const bool by_rows = std::abs(outward.x) > std::abs(outward.y);
  const auto along = [&](Vec2 point) { return by_rows ? point.y : point.x; };
  const auto across = [&](Vec2 point) { return by_rows ? point.x : point.y; };
  const int direction = across(outward) > 0 ? 1 : -1;
  const double slant = std::abs(across(outward));

  std::vector<EdgeSection> sections;
  for (int line = ceil_int(std::min(along(from), along(to))); line < std::max(along(from), along(to)); ++line) {
    const double crossing = across(mix(from, to, (line - along(from)) / (along(to) - along(from))));
    const double margin_end = direction * crossing + std::numbers::sqrt2 / slant;
    const int last = direction * floor_int(margin_end);
    sections.push_back(
        {by_rows ? Cell{last, line} : Cell{line, last}, by_rows ? Cell{direction, 0} : Cell{0, direction},
         (std::floor(margin_end) + 1 - margin_end) * slant * layout.spacing_m, slant * layout.spacing_m});
  }
  return sections;
}

/// Nothing where it leaves the tile.
std::optional<bool> shows_a_carve(const EdgeSection& section, const HeightImage& source, const HeightImage& carved,
                                  const Layout& layout, const CarveRules& rules) {
  // As many as the narrowest road and its margins are sure to cover.
  const int inner_samples = layout.spacing_m <= 2 ? 4 : 3;
  const auto cell = [&](int out) {
    return Cell{section.last.x + out * section.step.x, section.last.y + out * section.step.y};
  };
  for (const Cell end : {cell(1 - inner_samples), cell(2)}) {
    if (end.x < 0 || end.y < 0 || end.x >= source.width || end.y >= source.height) return std::nullopt;
  }
  const auto z = [&](const HeightImage& image, int out) { return layout.height_at(image, cell(out).x, cell(out).y); };
  const double tolerance_m =
      parallel_within_m * std::max(1.0, layout.spacing_m) + (layout.holds_metres ? 0 : 2 * layout.step_m());

  const auto cut_m = [&](int out) { return z(source, out) - z(carved, out); };
  for (int out = 1 - inner_samples; out < 0; ++out) {
    if (!(std::abs(cut_m(out) - cut_m(0)) <= tolerance_m)) return false;
  }
  // The first sample at which a batter could show plainly.
  const double batter = rules.batter_percent / 100;
  const int out = section.beyond_m * batter >= 2 * least_break_m ? 1 : 2;
  const double most_m = (section.beyond_m + (out - 1) * section.step_m) * batter;
  const double margin_rise_m = z(source, 0) - z(source, -1);
  const double break_m = std::abs(z(source, out) - z(source, 0) - out * margin_rise_m);
  return break_m >= std::max(least_break_m, 2 * tolerance_m) &&
         break_m <= most_m + out * std::abs(margin_rise_m) + 2 * tolerance_m;
}

}  // namespace

bool CarvedBlocks::show_a_carve() const { return carved >= least_blocks && carved >= least_share_of_blocks * judged; }

CarvedBlocks count_carved_blocks(const HeightImage& source, const HeightImage& carved, const Layout& layout, Cell first,
                                 const RoadBed& bed, const CarveRules& rules) {
  struct Block {
    int sections = 0;
    int carved = 0;
  };
  std::map<Cell, Block> blocks;
  for (const BedEdge& edge : bed.edges) {
    for (const EdgeSection& section : sections_over(edge, layout, first)) {
      const auto is_carved = shows_a_carve(section, source, carved, layout, rules);
      if (!is_carved) continue;
      Block& block = blocks[{section.last.x / block_samples, section.last.y / block_samples}];
      ++block.sections;
      block.carved += int{*is_carved};
    }
  }
  CarvedBlocks counts;
  for (const auto& [place, block] : blocks) {
    if (block.sections < least_sections) continue;
    ++counts.judged;
    counts.carved += int{block.carved >= least_share_of_sections * block.sections};
  }
  return counts;
}

}  // namespace bakewell
