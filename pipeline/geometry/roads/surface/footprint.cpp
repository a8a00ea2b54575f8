#include "geometry/roads/surface/footprint.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

#include "core/groups.h"
#include "geometry/roads/plan/intersections.h"
#include "geometry/roads/surface/fillets.h"

namespace bakewell {
namespace {

constexpr double bend_fillet_m = 2.5;
constexpr double median_break_m = 20;
constexpr double crease_step_m = 1.0;

using Rings = std::vector<Ring>;
/// The offsets of the two edges of a layer, by hand. They are equal where a road has no part in it.
using Edges = std::array<double, 2>;
using Layer = std::function<Edges(const Segment&, const Frame&)>;

Edges carriageway_edges(const Segment& /*segment*/, const Frame& frame) {
  return {-frame.half_width_m, frame.half_width_m};
}
Edges outline_edges(const Segment& /*segment*/, const Frame& frame) {
  return {frame.outline_m(left_hand), frame.outline_m(right_hand)};
}

Edges slope_edges(const Segment& /*segment*/, const Frame& frame) {
  return {frame.foot_m(left_hand), frame.foot_m(right_hand)};
}

bool lies_on_ground(const Segment& segment) { return segment.structure == Structure::none; }

/// Beyond an end that meets no other road. `direction` is -1 at its start.
Ring end_slope(const Frame& frame, double direction) {
  const Vec2 ahead = frame.heading * direction;
  const Vec2 left = frame.across(frame.foot_m(left_hand));
  const Vec2 right = frame.across(frame.foot_m(right_hand));
  // It starts under the road, so that rounding can open no crack.
  return {left, frame.at - ahead * 0.1, right, round_mm(right + ahead * edge_slope_m),
          round_mm(left + ahead * edge_slope_m)};
}

/// Footways that lie behind a kerb. The carriageway hides what is between them.
Edges kerbed_edges(const Segment& segment, const Frame& frame) {
  Edges edges{};
  for (const Hand hand : both_hands) {
    const Roadside& side = segment.section.sides[hand];
    if (side.is_kerbed()) edges[hand] = roadside_offset_m(frame, segment.section, hand, side.footway_to_m);
  }
  return edges;
}

/// A footway that lies behind a verge.
Layer set_back_footway(Hand hand) {
  return [hand](const Segment& segment, const Frame& frame) {
    const Roadside& side = segment.section.sides[hand];
    if (side.footway_from_m == 0) return Edges{};
    const double near_m = roadside_offset_m(frame, segment.section, hand, side.footway_from_m);
    const double far_m = roadside_offset_m(frame, segment.section, hand, side.footway_to_m);
    return Edges{std::min(near_m, far_m), std::max(near_m, far_m)};
  };
}

int count_kerbs(const Segment& segment) {
  return int{segment.section.sides[left_hand].is_kerbed()} + int{segment.section.sides[right_hand].is_kerbed()};
}

bool has_verge(const Segment& segment) {
  return segment.section.sides[left_hand].has_verge() || segment.section.sides[right_hand].has_verge();
}

struct RoadEnd {
  const Segment* segment;
  Frame frame;
  Vec2 outward;
};

bool medians_line_up(const std::vector<RoadEnd>& ends) {
  const auto edges_of = [](const RoadEnd& end) {
    Line edges;
    for (const Band& band : end.segment->section.bands) {
      if (band.kind != StripKind::median) continue;
      for (const double offset_m : {band.left_m, band.right_m})
        edges.push_back(end.frame.across(median_offset_m(end.frame, end.segment->section, offset_m)));
    }
    return edges;
  };
  const Line first = edges_of(ends.front());
  const Line last = edges_of(ends.back());
  return std::is_permutation(first.begin(), first.end(), last.begin(), last.end(),
                             [](Vec2 a, Vec2 b) { return distance(a, b) < 0.5; });
}

Line subdivided(const Line& line) {
  Line result{line.front()};
  for (size_t i = 1; i < line.size(); ++i) {
    const int steps = std::max(1, ceil_int(distance(line[i - 1], line[i]) / crease_step_m));
    for (int step = 1; step <= steps; ++step)
      result.push_back(mix(line[i - 1], line[i], static_cast<double>(step) / steps));
  }
  return result;
}

class Draughtsman {
 public:
  Draughtsman(const PatchPlan& plan, const SegmentIndex& segments) : plan_(plan), segments_(segments) {}

  Footprint draw() {
    const std::vector<std::vector<RoadEnd>> joints = joined_ends();
    for (const std::vector<RoadEnd>& ends : joints) {
      if (!medians_line_up(ends)) median_breaks_.push_back(ends.front().frame.at);
    }
    for (const PatchSegment& item : plan_.segments) add_segment(item);
    for (const std::vector<RoadEnd>& ends : joints) add_joint(ends);
    for (const PatchOverhang& overhang : plan_.overhangs) {
      creases_.push_back(overhang.area);
      creases_.back().push_back(overhang.area.front());
    }
    Rings all;
    for (const auto& layer : carriageways_) append(all, layer.second);
    const Area square_cornered = unite(all);
    Rings corners;
    for (const Fillet& fillet : fillet_corners(square_cornered, [&](Vec2 corner) { return corner_radius_m(corner); })) {
      add_fillet(fillet);
      corners.push_back(fillet.ring);
    }
    // At a level crossing the road is laid over the track's bed.
    std::stable_partition(carriageways_.begin(), carriageways_.end(),
                          [](const auto& layer) { return layer.first != ballast; });
    Footprint footprint{.medians = unite(medians_),
                        .kerbs = footways_.empty() ? Area{} : unite_roughly(kerbs_),
                        .footways = unite_roughly(footways_),
                        .verges = unite_roughly(verges_),
                        .slopes = unite_roughly(slopes_),
                        .creases = creases_,
                        .verge_corners = verge_corners_};
    for (const auto& [surface, rings] : carriageways_)
      footprint.carriageways.push_back(
          {surface, carriageways_.size() == 1 ? unite(square_cornered, corners) : unite(rings)});
    return footprint;
  }

 private:
  Rings& carriageway(const Segment& segment) {
    const auto same = [&](const auto& layer) { return layer.first == segment.type.surface; };
    const auto found = std::find_if(carriageways_.begin(), carriageways_.end(), same);
    return found != carriageways_.end() ? found->second
                                        : carriageways_.emplace_back(segment.type.surface, Rings{}).second;
  }

  /// On both hands, or only on those that have a kerb.
  Layer kerb_line(bool only_kerbed = false) const {
    return [this, only_kerbed](const Segment& segment, const Frame& frame) {
      Edges edges{};
      for (const Hand hand : both_hands) {
        if (!only_kerbed || segment.section.sides[hand].is_kerbed())
          edges[hand] = sign_of(hand) * (frame.half_width_m + plan_.sizes.kerb_width_m);
      }
      return edges;
    };
  }

  /// From left to right. It takes in every line of the cross-section, so that layers and ribbons share exact vertices.
  Line cross_line(const Segment& segment, const Frame& frame, Edges edges) const {
    Line line{frame.across(edges[left_hand])};
    for (const double offset_m :
         section_lines_at(frame, segment.section, segment.structure, plan_.sizes.kerb_width_m).offsets_m) {
      if (offset_m > edges[left_hand] + 1e-6 && offset_m < edges[right_hand] - 1e-6)
        line.push_back(frame.across(offset_m));
    }
    line.push_back(frame.across(edges[right_hand]));
    return line;
  }

  /// Covers frames `first` to `last` with simple rings: strips while the edges run true, and hulls where one folds.
  void sweep(const Segment& segment, int first, int last, const Layer& layer, Rings& rings) const {
    const RoadFrames& frames = segment.frames;
    const auto edges = [&](int frame) { return layer(segment, frames[frame]); };
    if (edges(0)[left_hand] == edges(0)[right_hand]) return;
    const auto across = [&](int frame) { return cross_line(segment, frames[frame], edges(frame)); };
    const auto folds_after = [&](int frame) {
      return folds(frames[frame], frames[frame + 1], std::max(-edges(frame)[left_hand], edges(frame)[right_hand]));
    };
    for (int from = first, to = first + 1; from < last; from = to++) {
      if (folds_after(from)) {
        Line points = across(from);
        append(points, across(to));
        rings.push_back(convex_hull(points));
        continue;
      }
      while (to < last && !folds_after(to) && dot(frames[from].heading, frames[to + 1].heading) > 0.2) ++to;
      Ring ring = across(from);
      for (int frame = from + 1; frame < to; ++frame) ring.push_back(frames[frame].across(edges(frame)[right_hand]));
      const Line far = across(to);
      ring.insert(ring.end(), far.rbegin(), far.rend());
      for (int frame = to - 1; frame > from; --frame) ring.push_back(frames[frame].across(edges(frame)[left_hand]));
      rings.push_back(std::move(ring));
    }
  }

  /// A median opens wherever a junction takes the road, and before a join that does not carry it on.
  void add_median(const PatchSegment& item, const Band& band) {
    const RoadFrames& frames = item.segment.frames;
    const auto edges = [&](const Segment& segment, const Frame& frame) {
      return Edges{median_offset_m(frame, segment.section, band.left_m),
                   median_offset_m(frame, segment.section, band.right_m)};
    };
    const auto is_open_after = [&](int frame) {
      const auto is_near = [&](Vec2 place) { return distance(place, frames[frame].at) < median_break_m; };
      if (std::any_of(median_breaks_.begin(), median_breaks_.end(), is_near)) return true;
      return std::any_of(item.claims.begin(), item.claims.end(), [&](const PatchClaim& claim) {
        return frames[frame].chainage_m >= claim.from_m && frames[frame].chainage_m < claim.to_m;
      });
    };
    for (int from = 0, to = 0; from + 1 < count_of(frames); from = ++to) {
      while (to + 1 < count_of(frames) && !is_open_after(to)) ++to;
      sweep(item.segment, from, to, edges, medians_);
    }
  }

  void add_slopes(const Segment& segment) {
    sweep(segment, 0, count_of(segment.frames) - 1, slope_edges, slopes_);
    if (segment.loose_ends[0]) slopes_.push_back(end_slope(segment.frames.front(), -1));
    if (segment.loose_ends[1]) slopes_.push_back(end_slope(segment.frames.back(), 1));
  }

  void add_segment(const PatchSegment& item) {
    const Segment& segment = item.segment;
    const int last = count_of(segment.frames) - 1;
    sweep(segment, 0, last, carriageway_edges, carriageway(segment));
    sweep(segment, 0, last, kerbed_edges, footways_);
    for (const Hand hand : both_hands) sweep(segment, 0, last, set_back_footway(hand), footways_);
    if (has_verge(segment)) sweep(segment, 0, last, outline_edges, verges_);
    if (lies_on_ground(segment)) add_slopes(segment);
    sweep(segment, 0, last, kerb_line(true), kerbs_);
    // A lane needs a kerb line only where it cuts a footway, and its ribbons have no vertex for one.
    if (count_kerbs(segment) < 2)
      sweep(segment, int{!segment.starts_road}, last - int{!segment.ends_road}, kerb_line(), kerbs_);
    for (const Band& band : segment.section.bands) {
      if (band.kind == StripKind::median) add_median(item, band);
    }

    Line crown;
    for (const Frame& frame : segment.frames) crown.push_back(frame.at);
    creases_.push_back(subdivided(crown));
    for (int number = 1; number < last; ++number) {
      const Frame& frame = segment.frames[number];
      const auto borders = [&](const PatchClaim& claim) {
        return claim.from_m == frame.chainage_m || claim.to_m == frame.chainage_m;
      };
      if (std::any_of(item.claims.begin(), item.claims.end(), borders))
        creases_.push_back(subdivided(cross_line(segment, frame, outline_edges(segment, frame))));
    }
  }

  std::vector<std::vector<RoadEnd>> joined_ends() const {
    std::vector<RoadEnd> ends;
    for (const PatchSegment& item : plan_.segments) {
      const RoadFrames& frames = item.segment.frames;
      if (item.segment.starts_road) ends.push_back({&item.segment, frames.front(), frames.front().heading * -1});
      if (item.segment.ends_road) ends.push_back({&item.segment, frames.back(), frames.back().heading});
    }
    UnionFind groups(ends.size());
    for (int a = 0; a < count_of(ends); ++a) {
      for (int b = 0; b < a; ++b) {
        if (distance(ends[a].frame.at, ends[b].frame.at) <= joined_ends_m) groups.join(a, b);
      }
    }
    std::vector<std::vector<RoadEnd>> joints(ends.size());
    for (int i = 0; i < count_of(ends); ++i) joints[groups.leader(i)].push_back(ends[i]);
    std::erase_if(joints, [](const auto& joint) { return joint.size() < 2; });
    return joints;
  }

  /// Fills the wedges between ends that meet, and rounds the outside of a corner.
  static void fill(const std::vector<RoadEnd>& ends, const Layer& layer, Rings& rings) {
    if (ends.size() < 2) return;
    Line points;
    double radius_m = infinity;
    bool runs_through = false;
    for (const RoadEnd& end : ends) {
      const Edges edges = layer(*end.segment, end.frame);
      for (const double offset_m : edges) points.push_back(end.frame.across(offset_m));
      points.push_back(end.frame.at - end.outward * 0.05);
      radius_m = std::min({radius_m, -edges[left_hand], edges[right_hand]});
      for (const RoadEnd& other : ends)
        runs_through |= std::abs(turn_rad(end.outward * -1, other.outward)) < butt_turn_rad;
    }
    constexpr int circle_points = 36;
    for (int i = 0; i < circle_points && !runs_through && radius_m > 0; ++i)
      points.push_back(ends.front().frame.at +
                       turned(ends.front().outward, 2 * pi * (i + 0.5) / circle_points) * radius_m);
    rings.push_back(convex_hull(points));
  }

  /// The footways of one end, on the sides of whichever end meets it.
  static Layer carried_on(const RoadEnd& paved) {
    return [&paved](const Segment& /*segment*/, const Frame& frame) {
      const Edges own = kerbed_edges(*paved.segment, paved.frame);
      Edges edges{};
      for (const Hand hand : both_hands) {
        const Hand there = hand_of(sign_of(hand) * dot(frame.heading, paved.frame.heading));
        if (own[hand] != 0)
          edges[there] = sign_of(there) * (frame.half_width_m + std::abs(own[hand]) - paved.frame.half_width_m);
      }
      return edges;
    };
  }

  void add_joint(const std::vector<RoadEnd>& ends) {
    const auto only = [&](const auto& keep) {
      std::vector<RoadEnd> kept;
      std::copy_if(ends.begin(), ends.end(), std::back_inserter(kept),
                   [&](const RoadEnd& end) { return keep(*end.segment); });
      return kept;
    };
    const std::vector<RoadEnd> paved = only([](const Segment& segment) { return count_kerbs(segment) > 0; });
    const std::vector<RoadEnd> like_first =
        only([&](const Segment& segment) { return segment.type.surface == ends.front().segment->type.surface; });
    fill(like_first, carriageway_edges, carriageway(*ends.front().segment));
    if (like_first.size() < ends.size()) fill(ends, carriageway_edges, carriageway(*ends.back().segment));
    fill(ends, kerb_line(), kerbs_);
    fill(paved, kerbed_edges, footways_);
    // Where a street runs on as a lane, its footway takes the wedge between them.
    if (ends.size() == 2 && paved.size() == 1) fill(ends, carried_on(paved.front()), footways_);
    if (!only(has_verge).empty()) fill(ends, outline_edges, verges_);
    fill(only(lies_on_ground), slope_edges, slopes_);
    if (ends.size() == 2 && std::abs(turn_rad(ends[0].outward * -1, ends[1].outward)) < butt_turn_rad) {
      creases_.push_back(cross_line(*ends[0].segment, ends[0].frame, outline_edges(*ends[0].segment, ends[0].frame)));
    }
  }

  double corner_radius_m(Vec2 corner) const {
    const SegmentIndex::Hit hit = segments_.nearest(corner);
    if (!plan_.owners[segments_.owner_of(hit)].junction_at) return bend_fillet_m;
    double radius_m = infinity;
    for (const PatchSegment& item : plan_.segments) {
      if (nearest_foot(item.segment.frames, corner).distance_m < item.segment.section.width_m)
        radius_m = std::min(radius_m, item.segment.type.corner_radius_m);
    }
    return std::min(radius_m, plan_.segments[hit.segment].segment.type.corner_radius_m);
  }

  /// On the side of a point, and as wide as it is there.
  static Roadside roadside_at(const Segment& segment, double chainage_m, Vec2 point) {
    const Frame frame = frame_at(segment.frames, chainage_m);
    const Hand hand = frame.hand_towards(point);
    const Roadside& side = segment.section.sides[hand];
    const auto flared_m = [&](double out_m) { return out_m == 0 ? 0 : frame.sides_m[hand] * (out_m / side.width_m); };
    return {flared_m(side.width_m), flared_m(side.footway_from_m), flared_m(side.footway_to_m)};
  }

  void add_fillet(const Fillet& fillet) {
    const SegmentIndex::Hit start = segments_.nearest(fillet.arc.front());
    const SegmentIndex::Hit end = segments_.nearest(fillet.arc.back());
    const Segment& first = plan_.segments[start.segment].segment;
    const Segment& second = plan_.segments[end.segment].segment;
    Roadside from = roadside_at(first, start.chainage_m, fillet.arc.front());
    Roadside to = roadside_at(second, end.chainage_m, fillet.arc.back());
    // A footway goes round the corner into a lane at its full width, and ends square there.
    if (from.has_footway() != to.has_footway()) from = to = from.has_footway() ? from : to;
    carriageway(start.segment > end.segment ? first : second).push_back(fillet.ring);
    if (from.has_footway())
      footways_.push_back(fillet.band(from.footway_to_m, to.footway_to_m, from.footway_from_m, to.footway_from_m));
    if (from.has_verge() || to.has_verge()) verges_.push_back(fillet.band(from.width_m, to.width_m));
    if (lies_on_ground(first) && lies_on_ground(second))
      slopes_.push_back(fillet.band(from.width_m + edge_slope_m, to.width_m + edge_slope_m));
    if (!from.is_kerbed() || !to.is_kerbed()) verge_corners_.push_back(fillet.arc);
    kerbs_.push_back(fillet.band(plan_.sizes.kerb_width_m, plan_.sizes.kerb_width_m));
  }

  const PatchPlan& plan_;
  const SegmentIndex& segments_;
  std::vector<std::pair<std::string, Rings>> carriageways_;
  std::vector<Vec2> median_breaks_;
  Rings medians_;
  Rings kerbs_;
  Rings footways_;
  Rings verges_;
  Rings slopes_;
  std::vector<Line> creases_;
  std::vector<Line> verge_corners_;
};

}  // namespace

Footprint draw_footprint(const PatchPlan& plan, const SegmentIndex& segments) {
  return Draughtsman(plan, segments).draw();
}

}  // namespace bakewell
