#include "geometry/levels/level_maker.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include "core/geometry.h"
#include "core/groups.h"
#include "geometry/levels/cards.h"
#include "geometry/meshes/authored.h"

namespace bakewell {
namespace {

// Another way of measuring may find a little less.
constexpr double silhouette_margin = 0.02;
// The error is measured on a sample, so the true one may be a little more.
constexpr double error_margin = 0.9;
// A bent card keeps this many, before any card is dropped.
constexpr size_t triangles_a_card = 6;
// A crown is most of a tree's outline, however few of its triangles it has.
constexpr double least_share_for_cards = 0.55;
constexpr int enlargements_tried = 7;
// Borders between materials stay where they are, until keeping them costs the outline this much.
constexpr double silhouette_that_keeps_borders = 0.95;
constexpr double harmless_join_share = 0.1;

size_t triangle_total(const std::vector<Part>& parts) {
  size_t triangles = 0;
  for (const Part& part : parts) triangles += part.triangle_count();
  return triangles;
}

size_t midway(size_t fewer, size_t more) {
  return static_cast<size_t>(std::sqrt(static_cast<double>(fewer) * static_cast<double>(more)));
}

}  // namespace

LevelMaker::LevelMaker(const Model& model, const Looks& looks, const Gauge& gauge)
    : model_(model), gauge_(gauge), all_triangles_(triangles_at(model, 0)) {
  const auto is_cut_out = [&](const Part& part) { return looks.surface_of(part).cutoff > 0; };
  if (std::none_of(model.parts.begin(), model.parts.end(), is_cut_out)) {
    solid_.emplace(model);
    return;
  }
  Model share{.nodes = model.nodes, .parts = model.parts, .skins = model.skins};
  std::vector<Part> cards = take_cards(share, looks);
  solid_.emplace(cards.empty() ? model : share);
  if (cards.empty()) return;
  for (const Part& part : cards) card_count_ += piece_count(part);
  card_triangles_ = triangle_total(cards);
  without_cards_ = share;
  share.parts = std::move(cards);
  cards_.emplace(share);
  outline_of_cards_.emplace(shape_of(model, model.parts, 0), no_cut_outs_);
}

MadeLevel LevelMaker::whole() const {
  MadeLevel level{.solid = solid_->whole(), .triangles = all_triangles_};
  if (cards_) level.cards = cards_->whole();
  std::copy_if(model_.parts.begin(), model_.parts.end(), std::back_inserter(level.parts),
               [](const Part& part) { return part.level == 0; });
  return level;
}

void LevelMaker::add_cards(const MadeLevel& finer, size_t triangles, MadeLevel& level) const {
  level.cards = cards_->reduced(finer.cards, std::max(triangles, triangles_a_card * card_count_));
  const double share = static_cast<double>(triangles) / static_cast<double>(cards_->drawn_triangles(level.cards));
  const std::vector<Part> thinned = cards_->parts(level.cards, [&](Part& part) { thin_cards(part, share); });
  // As large as gives back the area that went, and a little more.
  const double most_scale = 1.2 / std::sqrt(std::min(share, 1.0));
  const std::vector<Part> solid = level.parts;
  double best_score = -infinity;
  for (int step = 0; step < enlargements_tried; ++step) {
    std::vector<Part> parts = thinned;
    for (Part& part : parts) enlarge_cards(part, std::lerp(1.0, most_scale, step / (enlargements_tried - 1.0)));
    append(parts, solid);
    const Overlap seen = gauge_.cover_by(parts, 0);
    const Overlap filled = outline_of_cards_->cover_by(shape_of(model_, parts, 0));
    const double shortfall = std::max(0.0, least_silhouette_of_cards + silhouette_margin - seen.kept);
    const double score = seen.kept - std::max(seen.spill, filled.spill) / 2 - 2 * shortfall;
    if (score <= best_score) continue;
    best_score = score;
    level.parts = std::move(parts);
  }
}

MadeLevel LevelMaker::finished(const MadeLevel& finer, size_t triangles, size_t for_cards, MadeLevel level) const {
  const size_t left_over = triangles - std::min(triangles, triangle_total(level.parts));
  if (cards_) add_cards(finer, std::max({for_cards, left_over, size_t{1}}), level);
  level.triangles = triangle_total(level.parts);
  level.silhouette = gauge_.cover_by(level.parts, 0).kept;
  level.bent_silhouette = gauge_.bent_silhouette(level.parts, 0);
  return level;
}

MadeLevel LevelMaker::attempt(const MadeLevel& finer, size_t triangles) const {
  const double card_share =
      std::max(static_cast<double>(card_triangles_) / static_cast<double>(all_triangles_), least_share_for_cards);
  const size_t for_cards = std::min(card_triangles_, static_cast<size_t>(card_share * static_cast<double>(triangles)));
  const Reduction solid = solid_->reduced(finer.solid, triangles - for_cards);
  MadeLevel level = finished(finer, triangles, for_cards, {.solid = solid, .parts = solid_->parts(solid)});
  if (level.silhouette >= silhouette_that_keeps_borders || solid_->join_share(solid) < harmless_join_share)
    return level;
  if (!blend_) blend_.emplace(cards_ ? without_cards_ : model_);
  if (!blend_->has_borders()) return level;
  MadeLevel blended =
      finished(finer, triangles, for_cards, {.solid = solid, .parts = blend_->reduced(triangles - for_cards)});
  // A level that had missed its target need only be no worse for reaching it.
  const double least_gain = 5 * blended.triangles < 4 * level.triangles ? 0 : silhouette_margin;
  return blended.silhouette >= level.silhouette + least_gain ? blended : level;
}

bool LevelMaker::is_sound(const MadeLevel& level) const {
  const double least = cards_ ? least_silhouette_of_cards : least_silhouette;
  return level.triangles > 0 && level.silhouette >= least + silhouette_margin && level.bent_silhouette >= least;
}

MadeLevel LevelMaker::smallest(const MadeLevel& finer, size_t too_few, size_t parts,
                               const std::function<bool(const MadeLevel&)>& will_do) const {
  MadeLevel best = finer;
  for (size_t enough = finer.triangles; parts * (enough - too_few) > enough && enough > too_few + 1;) {
    const size_t middle = std::max(midway(too_few, enough), too_few + 1);
    MadeLevel level = attempt(finer, middle);
    const bool is_enough = will_do(level);
    (is_enough ? enough : too_few) = middle;
    if (is_enough && level.triangles < best.triangles) best = std::move(level);
  }
  return best;
}

MadeLevel LevelMaker::with_triangles(const MadeLevel& finer, size_t triangles) const {
  if (triangles >= finer.triangles) return finer;
  MadeLevel level = attempt(finer, triangles);
  if (level.triangles >= finer.triangles) return finer;
  if (is_sound(level)) return level;
  if (!finer.solid.crosses_seams && !level.solid.crosses_seams) {
    // Vertices that are free to move keep thin things from shrinking.
    MadeLevel freed = finer;
    freed.solid.crosses_seams = true;
    return with_triangles(freed, triangles);
  }
  const auto will_do = [&](const MadeLevel& fuller) { return is_sound(fuller); };
  MadeLevel best = smallest(finer, std::max(triangles, level.triangles), 20, will_do);
  best.stops_short = true;
  return best;
}

MadeLevel LevelMaker::within(const MadeLevel& finer, double error_m) const {
  const auto will_do = [&](const MadeLevel& level) {
    return is_sound(level) && gauge_.error_m(level.parts, 0) <= error_margin * error_m;
  };
  return error_m > 0 ? smallest(finer, 1, 25, will_do) : finer;
}

}  // namespace bakewell
