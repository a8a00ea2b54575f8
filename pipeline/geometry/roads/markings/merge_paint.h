#pragma once

#include <vector>

#include "geometry/roads/markings/lines.h"
#include "geometry/roads/markings/markings.h"

namespace bakewell {

/// What the merges and diverges along one road do to its paint.
class MergePaint {
 public:
  enum class Showing { as_it_is, broken, hidden };

  /// A length of one line that shows alike.
  struct Run {
    double from_m = 0;
    double to_m = 0;
    Showing showing = Showing::as_it_is;
  };

  MergePaint(const Network& network, int road, const MarkingRules& rules);

  /// A branch's lines stop where they enter the lanes that it joins. Across its mouth, that road's edge line is broken.
  std::vector<Run> runs_of(const RoadLine& line, double from_m, double to_m) const;

  /// The stripes between this road's lanes and those of a road that leads it, each with its chainage.
  std::vector<std::pair<double, Ring>> noses() const;

  /// The stations of other roads that share the surface at that chainage, because they merge.
  const std::vector<int>& beside(double chainage_m) const;

 private:
  Showing showing_at(const RoadLine& line, double chainage_m) const;
  std::optional<Ring> stripe_at(double chainage_m) const;
  /// The frame of another road that is abreast of a point, for each road that merges there.
  std::vector<std::pair<const Road*, Frame>> abreast_of(Vec2 point, double chainage_m) const;
  double edge_line_m(const Road& road, const Frame& frame, Hand hand) const;

  const Network& network_;
  int number_;
  const Road& road_;
  const MarkingRules& rules_;
  std::vector<std::vector<int>> beside_;  ///< For each of its stations.
  bool has_merges_ = false;
};

}  // namespace bakewell
