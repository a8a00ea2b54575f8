#pragma once

#include <memory>
#include <optional>
#include <vector>
#include "geometry/lods/error_metric.h"
#include "geometry/lods/limits.h"
#include "geometry/lods/protection.h"
#include "geometry/lods/simplifier.h"

namespace bakewell {

/// A LOD that has been made. Its parts say that they are of level 0, until it is given its place.
struct MadeLod {
  std::vector<Part> parts;
  size_t triangles = 0;
  Look look;
  Stake stake = Stake::nothing;  ///< Why it stops short of its target, if it does.
};

/// Makes the LODs of a model's LOD 0, each from the last, so that they keep its look: its solid parts are simplified,
/// and its cards thinned. Each is drawn beside LOD 0. Where one has lost something, that is favoured and the LOD is
/// made again, and if that fails too it stops short.
class LodMaker {
 public:
  /// `model`, `materials` and `metric` must outlive it.
  LodMaker(const Model& model, const Materials& materials, const ErrorMetric& metric, const Protection& protection = {},
           const ForEach& for_each = in_turn);
  LodMaker(const LodMaker&) = delete;
  LodMaker& operator=(const LodMaker&) = delete;
  ~LodMaker() = default;

  /// A LOD, and all that is needed to go on from it.
  struct Stage {
    std::shared_ptr<const Simplifier> solid;
    /// As it was a LOD before. What this LOD has only just kept is still whole there.
    std::shared_ptr<const Simplifier> earlier_solid;
    std::shared_ptr<const Simplifier> cards;  ///< Null if there are none.
    MadeLod lod;
  };

  Stage whole() const;
  /// With as near that many triangles as keeps its look. It may be `finer` again.
  Stage with_triangles(const Stage& finer, size_t triangles, double most_paint) const;
  /// With the fewest that keep it within that distance too. It may be `finer` again.
  Stage within(const Stage& finer, double error_m, double most_paint) const;

 private:
  /// Its look is not yet measured. It has `finer`'s `earlier_solid`.
  Stage reduced(const Stage& finer, size_t triangles) const;
  /// Its `stake` is what it has lost, if anything.
  Stage measured(Stage stage, double most_paint) const;
  /// The same, after it has been made again up to `retries` times, to favour what was lost.
  Stage attempt(const Stage& finer, size_t triangles, double most_paint, int retries) const;
  void add_cards(size_t triangles, Stage& stage) const;
  Stake loss_of(const MadeLod& lod, double most_paint) const;
  Stage fewest_that_keep_the_look(const Stage& finer, const MadeLod& too_few, double most_paint) const;

  const Model& model_;
  const ErrorMetric& metric_;
  Protection protection_;
  ForEach for_each_;
  size_t all_triangles_ = 0;
  std::optional<WeldedMesh> solid_;
  std::optional<WeldedMesh> cards_;
  size_t card_count_ = 0;
  size_t card_triangles_ = 0;
  Materials uncut_materials_;
  // Small pictures, by which cards are enlarged. That with no cut-outs shows where they would stick out.
  std::optional<Appearance> crown_;
  std::optional<Appearance> uncut_crown_;
};

}  // namespace bakewell
