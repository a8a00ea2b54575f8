#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include "diagnostics/rule.h"
#include "kinds/mesh/facts.h"

namespace bakewell::lod_damaged {

constexpr Limit least_kept{.key = "solid",
                           .usual = least_silhouette,
                           .range = {0, 1},
                           .meaning = "the share of level 0's silhouette that a level must keep"};
constexpr Limit least_kept_by_cards{.key = "cards",
                                    .usual = least_silhouette_of_cards,
                                    .range = {0, 1},
                                    .meaning = "the same, for a mesh with loose cards"};

constexpr Limit most_paint{.key = "paint",
                           .usual = most_wrong_paint,
                           .range = {0, 1},
                           .meaning = "the share of what is seen of a level that may have the wrong colour"};

/// Returns whether it found a fault.
bool check_silhouette(const LodFacts& level, int number, double least, RuleContext& context) {
  // One with no skin has a finding that says more.
  const bool fails_only_bent =
      level.bent_silhouette < level.silhouette && level.silhouette >= least && level.is_skinned;
  const double kept = fails_only_bent ? level.bent_silhouette : level.silhouette;
  const double percent = std::round(100 * kept);
  if (percent >= std::round(100 * least)) return false;
  const std::string message =
      fmt::format("Level {} keeps only {:.0f}% of level 0's silhouette{}. The limit is {:.0f}%.", number, percent,
                  fails_only_bent ? " once its bones bend, though it is sound at rest" : "", 100 * least);
  context.report(message, {}, fails_only_bent ? "Copy level 0's skin weights to that level." : "")
      .naming({std::to_string(number)})
      .measuring("percent lost", 100 - percent);
  return true;
}

void check_paint(const LodFacts& level, int number, RuleContext& context) {
  const double percent = std::round(100 * level.paint);
  const double most_percent = std::round(100 * context.limit(most_paint));
  if (percent <= most_percent) return;
  const std::string message =
      fmt::format("Level {} has the wrong colour over {:.0f}% of what is seen of it. The limit is {:.0f}%.", number,
                  percent, most_percent);
  context
      .report(message, {},
              "Give that level the materials, UVs and vertex colours of level 0, and keep the edges between its "
              "colours. Or say `lods: auto` to have the levels made.")
      .naming({std::to_string(number), "paint"})
      .measuring("percent wrong", percent);
}

void check(const MeshFacts& mesh, RuleContext& context) {
  const ChainFacts& chain = mesh.chain;
  const double least = context.limit(chain.has_cards ? least_kept_by_cards : least_kept);
  for (int number = 1; number < std::min(chain.own_levels, count_of(chain.levels)); ++number) {
    const LodFacts& level = chain.levels[number];
    if (level.origin != LodFacts::Origin::authored) continue;
    // Where the shape is lost, the wrong colours are those of what lay behind it.
    if (!check_silhouette(level, number, least, context)) check_paint(level, number, context);
  }
}

const Rule rule(
    {.id = "lod-damaged",
     .severity = Severity::warning,
     .finds = "An authored level that has lost too much of level 0's silhouette or paint, at rest or in a bent pose.",
     .harm = "Parts of the mesh vanish, jump or change colour when the game switches to that level.",
     .fix = "Mend that level, or say `lods: auto` to have the levels made.",
     .limits = {least_kept, least_kept_by_cards, most_paint}},
    check);

}  // namespace bakewell::lod_damaged
