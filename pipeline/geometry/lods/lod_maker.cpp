#include "geometry/lods/lod_maker.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include "core/geometry.h"
#include "geometry/lods/cards.h"
#include "geometry/meshes/authored.h"

namespace bakewell {
namespace {

// Another way of measuring may find a little less silhouette, and a little more wrong paint.
constexpr double silhouette_margin = 0.02;
constexpr double paint_margin = 0.9;
// The error is measured on a sample, so the true one may be a little more.
constexpr double error_margin = 0.9;
constexpr int retries_at_the_target = 3;
constexpr int retries_in_a_search = 2;
// A search for the fewest triangles ends within this share of them.
constexpr double search_precision = 0.04;
// A bent card keeps this many, before any card is dropped.
constexpr size_t triangles_a_card = 6;
// A crown is most of a tree's outline, however few of its triangles it has.
constexpr double least_share_for_cards = 0.55;
constexpr int enlargements_tried = 7;
constexpr int crown_side_pixels = 128;

using Stage = LodMaker::Stage;

/// A copy, after `edit` has had it.
std::shared_ptr<const Simplifier> edited(const Simplifier& simplifier, const std::function<void(Simplifier&)>& edit) {
  auto copy = std::make_shared<Simplifier>(simplifier);
  edit(*copy);
  return copy;
}

size_t triangle_total(const std::vector<Part>& parts) {
  size_t triangles = 0;
  for (const Part& part : parts) triangles += part.triangle_count();
  return triangles;
}

/// Bisects for the smallest that will do, above a count that is too few. `try_count` goes on from the smallest so far,
/// and gives nothing if that many will not do.
Stage smallest(Stage best, size_t too_few, const std::function<std::optional<Stage>(const Stage&, size_t)>& try_count) {
  size_t enough = best.lod.triangles;
  while (enough > too_few + 1 &&
         static_cast<double>(enough - too_few) > search_precision * static_cast<double>(enough)) {
    const auto midway = static_cast<size_t>(std::sqrt(static_cast<double>(too_few) * static_cast<double>(enough)));
    const size_t middle = std::max(midway, too_few + 1);
    std::optional<Stage> stage = try_count(best, middle);
    if (!stage) {
      too_few = middle;
      continue;
    }
    enough = middle;
    if (stage->lod.triangles < best.lod.triangles) best = std::move(*stage);
  }
  return best;
}

}  // namespace

LodMaker::LodMaker(const Model& model, const Materials& materials, const ErrorMetric& metric,
                   const Protection& protection, const ForEach& for_each)
    : model_(model),
      metric_(metric),
      protection_(protection),
      for_each_(for_each),
      all_triangles_(triangles_at(model, 0)),
      uncut_materials_{materials.surfaces} {
  if (!metric.has_cards()) {
    solid_.emplace(model, materials, for_each);
    return;
  }
  Model share{.nodes = model.nodes, .skins = model.skins};
  std::vector<Part> guarded;
  for (const Part& part : model.parts) (protection.covers(part) ? guarded : share.parts).push_back(part);
  std::vector<Part> cards = take_cards(share, materials);
  append(share.parts, guarded);
  solid_.emplace(share, materials, for_each);
  if (cards.empty()) return;
  for (const Part& part : cards) card_count_ += piece_count(part);
  card_triangles_ = triangle_total(cards);
  share.parts = std::move(cards);
  cards_.emplace(share, materials);
  const Shape shape = shape_of(model, model.parts, 0);
  const Appearance::Options small{.seeks_features = false, .most_side_pixels = crown_side_pixels};
  crown_.emplace(shape, materials, small, for_each);
  uncut_crown_.emplace(shape, uncut_materials_, small, for_each);
}

Stage LodMaker::whole() const {
  Stage stage{.lod = {.triangles = all_triangles_}};
  const WeldedMesh& solid = solid_.value();
  stage.solid = stage.earlier_solid =
      std::make_shared<Simplifier>(solid, protection_.of_vertices(model_, solid.instances.parts()), for_each_);
  if (cards_) stage.cards = std::make_shared<Simplifier>(*cards_, std::vector<bool>{}, for_each_);
  std::copy_if(model_.parts.begin(), model_.parts.end(), std::back_inserter(stage.lod.parts),
               [](const Part& part) { return part.level == 0; });
  return stage;
}

void LodMaker::add_cards(size_t triangles, Stage& stage) const {
  stage.cards = edited(*stage.cards,
                       [&](Simplifier& own) { own.reduce_to(std::max(triangles, triangles_a_card * card_count_)); });
  const Simplifier& cards = *stage.cards;
  const double share = static_cast<double>(triangles) / static_cast<double>(cards.drawn_triangles());
  const std::vector<Part> thinned =
      unweld(cards_.value(), cards.result(false), [&](Part& part) { thin_cards(part, share); });
  // As large as gives back the area that went, and a little more.
  const double most_scale = 1.2 / std::sqrt(std::min(share, 1.0));
  const std::vector<Part> solid = stage.lod.parts;
  double best_score = -infinity;
  for (int step = 0; step < enlargements_tried; ++step) {
    std::vector<Part> parts = thinned;
    for (Part& part : parts) enlarge_cards(part, std::lerp(1.0, most_scale, step / (enlargements_tried - 1.0)));
    append(parts, solid);
    const Shape shape = shape_of(model_, parts, 0);
    const Likeness seen = crown_.value().likeness_of(shape);
    const double spill = std::max(seen.spill, uncut_crown_.value().likeness_of(shape).spill);
    const double shortfall = std::max(0.0, least_silhouette_of_cards + silhouette_margin - seen.silhouette);
    const double score = seen.silhouette - spill / 2 - 2 * shortfall - seen.paint;
    if (score <= best_score) continue;
    best_score = score;
    stage.lod.parts = std::move(parts);
  }
}

Stage LodMaker::reduced(const Stage& finer, size_t triangles) const {
  const double card_share =
      std::max(static_cast<double>(card_triangles_) / static_cast<double>(all_triangles_), least_share_for_cards);
  const size_t for_cards = std::min(card_triangles_, static_cast<size_t>(card_share * static_cast<double>(triangles)));
  Stage stage{edited(*finer.solid, [&](Simplifier& solid) { solid.reduce_to(triangles - for_cards); }),
              finer.earlier_solid, finer.cards};
  stage.lod.parts = unweld(solid_.value(), stage.solid->result(true));
  const size_t left_over = triangles - std::min(triangles, stage.solid->drawn_triangles());
  if (cards_) add_cards(std::max({for_cards, left_over, size_t{1}}), stage);
  stage.lod.triangles = triangle_total(stage.lod.parts);
  return stage;
}

Stage LodMaker::measured(Stage stage, double most_paint) const {
  stage.lod.look = metric_.look_of(stage.lod.parts, 0);
  stage.lod.stake = loss_of(stage.lod, most_paint);
  return stage;
}

Stake LodMaker::loss_of(const MadeLod& lod, double most_paint) const {
  const double least = cards_ ? least_silhouette_of_cards : least_silhouette;
  const Look::AtRest& at_rest = lod.look.at_rest;
  if (lod.triangles == 0 || at_rest.silhouette < least + silhouette_margin || lod.look.bent_silhouette < least)
    return Stake::silhouette;
  if (at_rest.paint > paint_margin * most_paint || lod.look.paint > most_paint) return Stake::paint;
  if (!at_rest.cuts.empty()) return Stake::limb;
  return at_rest.lost_details.empty() ? Stake::nothing : Stake::detail;
}

Stage LodMaker::attempt(const Stage& finer, size_t triangles, double most_paint, int retries) const {
  Stage made = measured(reduced(finer, triangles), most_paint);
  for (; retries > 0 && (made.lod.stake == Stake::detail || made.lod.stake == Stake::limb); --retries) {
    std::vector<Sphere> losses = made.lod.look.at_rest.lost_details;
    append(losses, made.lod.look.at_rest.cuts);
    const auto start = edited(*made.earlier_solid, [&](Simplifier& solid) { solid.favour(losses); });
    made = measured(reduced({start, start, finer.cards}, triangles), most_paint);
  }
  return made;
}

Stage LodMaker::fewest_that_keep_the_look(const Stage& finer, const MadeLod& too_few, double most_paint) const {
  Stake stake = too_few.stake;
  Stage best = smallest(finer, too_few.triangles, [&](const Stage& from, size_t count) -> std::optional<Stage> {
    Stage fuller = attempt(from, count, most_paint, retries_in_a_search);
    if (fuller.lod.stake == Stake::nothing) return fuller;
    stake = fuller.lod.stake;
    return std::nullopt;
  });
  best.lod.stake = stake;
  return best;
}

Stage LodMaker::with_triangles(const Stage& finer, size_t triangles, double most_paint) const {
  if (triangles >= finer.lod.triangles) return finer;
  Stage made = attempt(finer, triangles, most_paint, retries_at_the_target);
  if (made.lod.triangles >= finer.lod.triangles) return finer;
  if (made.lod.stake != Stake::nothing && finer.solid->can_ease_protection()) {
    // The rest has given all that it can, so the turn of what is protected has come.
    Stage eased = finer;
    eased.solid = eased.earlier_solid = edited(*finer.solid, &Simplifier::ease_protection);
    return with_triangles(eased, triangles, most_paint);
  }
  if (made.lod.stake != Stake::nothing) made = fewest_that_keep_the_look(finer, made.lod, most_paint);
  if (made.lod.triangles < finer.lod.triangles) made.earlier_solid = finer.solid;
  return made;
}

Stage LodMaker::within(const Stage& finer, double error_m, double most_paint) const {
  if (!(error_m > 0)) return finer;
  const auto is_near = [&](const Stage& stage) {
    return stage.lod.triangles > 0 && metric_.error_m(stage.lod.parts, 0) <= error_margin * error_m;
  };
  // These probes measure only distance. Most often the winner has its look too.
  Stage best = smallest(finer, 1, [&](const Stage& from, size_t count) -> std::optional<Stage> {
    Stage stage = reduced(from, count);
    if (!is_near(stage)) return std::nullopt;
    return stage;
  });
  if (best.lod.triangles == finer.lod.triangles) return finer;
  best = measured(std::move(best), most_paint);
  if (best.lod.stake != Stake::nothing) {
    best = smallest(finer, best.lod.triangles, [&](const Stage& from, size_t count) -> std::optional<Stage> {
      Stage stage = attempt(from, count, most_paint, retries_in_a_search);
      if (stage.lod.stake != Stake::nothing || !is_near(stage)) return std::nullopt;
      return stage;
    });
  }
  best.earlier_solid = finer.solid;
  return best;
}

}  // namespace bakewell
