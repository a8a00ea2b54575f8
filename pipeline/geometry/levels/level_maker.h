#pragma once

#include <functional>
#include <optional>
#include <vector>
#include "geometry/levels/gauge.h"
#include "geometry/levels/material_blend.h"

namespace bakewell {

/// A level that has been made. Its parts say that they are of level 0, until it is given its place.
struct MadeLevel {
  Reduction solid;
  Reduction cards;
  std::vector<Part> parts;
  size_t triangles = 0;
  double silhouette = 1;
  double bent_silhouette = 1;
  bool stops_short = false;  ///< With fewer triangles it would lose too much of its silhouette.
};

/// Makes levels of a model's level 0 that keep its silhouette: its solid parts are simplified, and its cards thinned.
class LevelMaker {
 public:
  /// All three must outlive it.
  LevelMaker(const Model& model, const Looks& looks, const Gauge& gauge);

  MadeLevel whole() const;
  /// With as near that many triangles as keeps its silhouette. It may be `finer` again.
  MadeLevel with_triangles(const MadeLevel& finer, size_t triangles) const;
  /// With the fewest that keep it within that distance. It may be `finer` again.
  MadeLevel within(const MadeLevel& finer, double error_m) const;

  double join_share(const MadeLevel& level) const { return solid_->join_share(level.solid); }

 private:
  MadeLevel attempt(const MadeLevel& finer, size_t triangles) const;
  /// `level` has only its solid parts.
  MadeLevel finished(const MadeLevel& finer, size_t triangles, size_t for_cards, MadeLevel level) const;
  void add_cards(const MadeLevel& finer, size_t triangles, MadeLevel& level) const;
  bool is_sound(const MadeLevel& level) const;
  /// The smallest that will do, above a count that is too few, to within one part in `parts`. It may be `finer` again.
  MadeLevel smallest(const MadeLevel& finer, size_t too_few, size_t parts,
                     const std::function<bool(const MadeLevel&)>& will_do) const;

  const Model& model_;
  const Gauge& gauge_;
  Model without_cards_;  ///< Empty if there are none.
  std::optional<Simplifier> solid_;
  mutable std::optional<MaterialBlend> blend_;  ///< Once it is needed.
  std::optional<Simplifier> cards_;
  size_t card_count_ = 0;
  size_t card_triangles_ = 0;
  size_t all_triangles_ = 0;
  Looks no_cut_outs_;
  std::optional<Silhouette> outline_of_cards_;  ///< With no cut-outs. It shows where enlarged cards would stick out.
};

}  // namespace bakewell
