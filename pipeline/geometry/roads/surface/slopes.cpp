#include "geometry/roads/surface/slopes.h"

#include <algorithm>
#include <map>
#include <utility>

namespace bakewell {
namespace {

// Rounding leaves points this near to an edge, or to each other, that were meant to be on it.
constexpr double sliver_m = 0.02;

class SlopeLifter {
 public:
  SlopeLifter(const PavedPlan& paved, const EdgeSizes& sizes)
      : paved_(paved), mesh_(paved.mesh), sizes_(sizes), lifts_m_(mesh_.points.size(), infinity) {}

  std::vector<double> lift(const std::function<bool(int)>& is_cut) && {
    lift_tops();
    level_short_edges();
    follow_slivers();
    level_short_edges();
    for (int edge = 0; edge < count_of(mesh_.corners); ++edge) {
      const int twin = mesh_.twins[edge];
      if (!is_slope(edge) || (twin >= 0 && paved_.covers[twin / 3]) || is_cut(edge)) continue;
      for (const int end : {edge, Triangulation::next(edge)}) {
        if (lift_m(end) == infinity) lift_m(end) = foot_lift_m(sizes_);
      }
    }
    follow_cuts(is_cut);
    std::replace(lifts_m_.begin(), lifts_m_.end(), infinity, 0.0);
    return std::move(lifts_m_);
  }

 private:
  bool is_slope(int edge) const { return paved_.covers[edge / 3] && paved_.covers[edge / 3]->paving == Paving::slope; }
  /// At its start.
  double& lift_m(int edge) { return lifts_m_[mesh_.corners[edge]]; }

  void lift_tops() {
    for (int edge = 0; edge < count_of(mesh_.corners); ++edge) {
      const auto& cover = paved_.covers[edge / 3];
      if (cover && !is_slope(edge))
        lift_m(edge) = std::min(lift_m(edge), is_raised(cover->paving) ? sizes_.kerb_height_m : 0);
    }
  }

  void level_short_edges() {
    for (int edge = 0; edge < count_of(mesh_.corners); ++edge) {
      const int next = Triangulation::next(edge);
      if (is_slope(edge) && distance(mesh_.start(edge), mesh_.start(next)) < sliver_m)
        lift_m(edge) = lift_m(next) = std::min(lift_m(edge), lift_m(next));
    }
  }

  /// A sliver with one corner at the foot and two at the top would stand upright, with no skirt under its top.
  void follow_slivers() {
    for (int edge = 0; edge < count_of(mesh_.corners); ++edge) {
      const int next = Triangulation::next(edge);
      const int apex = Triangulation::next(next);
      if (!is_slope(edge) || lift_m(edge) == infinity || lift_m(next) == infinity) continue;
      const Vec2 from = mesh_.start(edge);
      const Vec2 to = mesh_.start(next);
      if (distance_to_segment(from, to, mesh_.start(apex)) >= sliver_m) continue;
      const double share = nearest_share(from, to, mesh_.start(apex));
      lift_m(apex) = std::min(lift_m(apex), round_mm(mix(lift_m(edge), lift_m(next), share)));
    }
  }

  /// The ribbon beyond a cut has one straight edge from the top to the foot, though another layer may split it here.
  void follow_cuts(const std::function<bool(int)>& is_cut) {
    std::map<int, int> cut_from;
    for (int edge = 0; edge < count_of(mesh_.corners); ++edge) {
      if (is_slope(edge) && is_cut(edge)) cut_from[mesh_.corners[edge]] = edge;
    }
    for (const auto& [point, first] : cut_from) {
      if (lifts_m_[point] == infinity) continue;
      std::vector<int> between;
      int last = Triangulation::next(first);
      while (lift_m(last) == infinity && cut_from.contains(mesh_.corners[last]) && between.size() < cut_from.size()) {
        between.push_back(last);
        last = Triangulation::next(cut_from.at(mesh_.corners[last]));
      }
      if (lift_m(last) == infinity) continue;
      for (const int edge : between) {
        const double share = nearest_share(mesh_.start(first), mesh_.start(last), mesh_.start(edge));
        lift_m(edge) = round_mm(mix(lift_m(first), lift_m(last), share));
      }
    }
  }

  const PavedPlan& paved_;
  const Triangulation& mesh_;
  const EdgeSizes& sizes_;
  std::vector<double> lifts_m_;
};

}  // namespace

void peel_slivers_of_slope(PavedPlan& paved, const std::function<bool(int)>& is_cut) {
  constexpr double thinnest_slope_m = 0.01;
  const Triangulation& mesh = paved.mesh;
  const auto is_bare_sliver = [&](int edge) {
    const auto& cover = paved.covers[edge / 3];
    if (!cover || cover->paving != Paving::slope || (mesh.twins[edge] >= 0 && paved.covers[mesh.twins[edge] / 3]))
      return false;
    const Vec2 apex = mesh.start(Triangulation::previous(edge));
    return distance_to_segment(mesh.start(edge), mesh.start(Triangulation::next(edge)), apex) < thinnest_slope_m &&
           !is_cut(edge) && !is_cut(Triangulation::next(edge)) && !is_cut(Triangulation::previous(edge));
  };
  for (bool has_peeled = true; std::exchange(has_peeled, false);) {
    for (int edge = 0; edge < count_of(mesh.corners); ++edge) {
      if (!is_bare_sliver(edge)) continue;
      paved.covers[edge / 3].reset();
      has_peeled = true;
    }
  }
}

std::vector<double> find_slope_lifts(const PavedPlan& paved, const EdgeSizes& sizes,
                                     const std::function<bool(int)>& is_cut) {
  return SlopeLifter(paved, sizes).lift(is_cut);
}

}  // namespace bakewell
