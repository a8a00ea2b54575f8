#include "geometry/lods/chain_maker.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include "core/geometry.h"
#include "geometry/characters/covered_skin.h"
#include "geometry/characters/wearing.h"
#include "geometry/meshes/authored.h"

namespace bakewell {
namespace {

// `lods: auto` halves a mesh until it is this small, or until halving saves little or spoils it.
constexpr size_t fewest_automatic_triangles = 100;
constexpr double least_automatic_saving = 0.25;

constexpr size_t skin_samples_for_lifting = 40'000;
constexpr double most_skin_through_cloth = 0.01;
constexpr int most_further_lifts = 3;

class ChainMaker {
 public:
  ChainMaker(const Model& model, const ErrorMetric& metric, const Protection& protection, const ChainSetting& setting)
      : model_(model),
        protection_(protection),
        setting_(setting),
        body_(setting.body != nullptr && is_worn_on(model, *setting.body) ? setting.body : nullptr) {
    start_from(model, metric);
  }

  std::vector<PlannedLod> make(const ChainRecipe& recipe) && {
    const auto total = static_cast<double>(finer_.lod.triangles);
    for (const double ratio : recipe.ratios) {
      const auto wanted = static_cast<size_t>(std::max(1L, std::lround(total * ratio)));
      add(with_triangles(wanted), wanted, ratio);
      if (lods_.size() == 1 && recipe.ratios.size() > 1) start_from_first_lod();
    }
    for (const double count : recipe.triangles) {
      const auto wanted = static_cast<size_t>(std::min(count, total));
      Stage stage = with_triangles(wanted);
      if (!is_new(stage)) continue;
      add(std::move(stage), wanted);
      if (lods_.size() == 1 && recipe.triangles.size() > 1) start_from_first_lod();
    }
    for (const double error_m : recipe.errors_m) {
      Stage stage = maker_.value().within(finer_, error_m, most_paint());
      if (is_new(stage)) add(std::move(stage));
    }
    if (recipe.is_automatic) halve_while_it_pays();
    return std::move(lods_);
  }

 private:
  using Stage = LodMaker::Stage;

  double most_paint() const { return lods_.size() <= 1 ? most_wrong_paint_near : most_wrong_paint; }
  Stage with_triangles(size_t triangles) const {
    return maker_.value().with_triangles(finer_, triangles, most_paint());
  }
  bool is_new(const Stage& stage) const { return lods_.empty() || stage.lod.triangles < finer_.lod.triangles; }

  void start_from(const Model& finest, const ErrorMetric& metric) {
    metric_ = &metric;
    finer_ = maker_.emplace(finest, setting_.materials, metric, protection_, setting_.for_each).whole();
  }

  /// Players compare the rest with that, and never see a source that it was simplified from.
  void start_from_first_lod() {
    if (finer_.lod.triangles == triangles_at(model_, 0)) return;
    first_lod_ = {.nodes = model_.nodes, .parts = finer_.lod.parts, .skins = model_.skins};
    start_from(first_lod_,
               first_metric_.emplace(first_lod_, setting_.materials, metric_->still_bones(), setting_.for_each));
  }

  void halve_while_it_pays() {
    lods_.push_back({finer_.lod, finer_.lod.triangles});
    while (count_of(lods_) < most_automatic_levels && finer_.lod.triangles >= fewest_automatic_triangles) {
      Stage stage = with_triangles(finer_.lod.triangles / 2);
      const double kept = static_cast<double>(stage.lod.triangles) / static_cast<double>(finer_.lod.triangles);
      if (kept > 1 - least_automatic_saving) return;
      add(std::move(stage));
    }
  }

  void add(Stage stage, std::optional<size_t> wanted_triangles = {}, double ratio = 0) {
    MadeLod lod = body_ == nullptr || lods_.empty() ? stage.lod : fitted_over_body(stage);
    lods_.push_back({std::move(lod), wanted_triangles.value_or(stage.lod.triangles), ratio});
    finer_ = std::move(stage);
  }

  /// `stage` may have to become a fuller one. It is not lifted itself, so that lifts do not add up down the chain.
  MadeLod fitted_over_body(Stage& stage) {
    const auto tree_of = [&](const std::vector<Part>& parts) {
      return Bvh(front_faces_of(shape_of(model_, parts, 0)));
    };
    if (!cover_) {
      SampledSkin& skin = skin_.emplace(body_posed_for(*body_, model_), skin_samples_for_lifting);
      cover_.emplace(skin, tree_of(lods_.front().made.parts), skin_samples_for_lifting);
    }
    const CoveredSkin& cover = cover_.value();
    const int under = std::min(count_of(lods_), level_count(*body_) - 1);
    MadeLod lod = stage.lod;
    const auto lift = [&] { cover.lift(under, model_, lod.parts); };
    const auto shows_skin = [&] {
      return cover.share_of(cover.pokes(under, tree_of(lod.parts)).size()) > most_skin_through_cloth;
    };
    lift();
    // Where lifting is not enough, the cloth needs more triangles, and failing that it must stand farther off.
    while (shows_skin()) {
      Stage fuller = with_triangles(lod.triangles * 4 / 3);
      if (fuller.lod.triangles <= lod.triangles || fuller.lod.triangles >= finer_.lod.triangles) break;
      stage = std::move(fuller);
      stage.lod.stake = Stake::cover_of_body;
      lod = stage.lod;
      lift();
    }
    for (int lifts = 0; lifts < most_further_lifts && shows_skin(); ++lifts) lift();
    lod.look = metric_->look_of(lod.parts, 0);
    return lod;
  }

  const Model& model_;
  const Protection& protection_;
  const ChainSetting& setting_;
  const Model* body_;
  Model first_lod_;  ///< Empty unless it is simplified itself.
  std::optional<ErrorMetric> first_metric_;
  const ErrorMetric* metric_ = nullptr;
  std::optional<LodMaker> maker_;
  Stage finer_;
  std::optional<SampledSkin> skin_;
  std::optional<CoveredSkin> cover_;
  std::vector<PlannedLod> lods_;
};

}  // namespace

std::vector<PlannedLod> make_lods(const Model& model, const ChainRecipe& recipe, const ErrorMetric& metric,
                                  const Protection& protection, const ChainSetting& setting) {
  return ChainMaker(model, metric, protection, setting).make(recipe);
}

}  // namespace bakewell
