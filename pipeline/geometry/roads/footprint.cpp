#include "geometry/roads/footprint.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

#include "core/groups.h"
#include "geometry/roads/fillets.h"
#include "geometry/roads/meetings.h"

namespace bakewell {
namespace {

constexpr double bend_fillet_m = 2.5;
constexpr double crease_step_m = 1.0;

using Rings = std::vector<Ring>;
using HalfWidth = std::function<double(const Rib&)>;

struct RoadEnd {
  const Strand* strand;
  Rib rib;

  Vec2 outward;
};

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
  Draughtsman(const PatchPlan& plan, const StrandIndex& strands) : plan_(plan), strands_(strands) {}

  Footprint draw() {
    for (const PatchStrand& item : plan_.strands) add_strand(item);
    for (const std::vector<RoadEnd>& ends : joined_ends()) add_joint(ends);
    Rings all;
    for (const auto& layer : carriageways_) append(all, layer.second);
    for (const Fillet& fillet : fillet_corners(unite(all), [&](Vec2 corner) { return corner_radius_m(corner); }))
      add_fillet(fillet);
    Footprint footprint{.kerbs = footways_.empty() ? Area{} : unite(kerbs_),
                        .footways = unite(footways_),
                        .verges = unite(verges_),
                        .creases = creases_,
                        .verge_corners = verge_corners_};
    for (const auto& [surface, rings] : carriageways_) footprint.carriageways.push_back({surface, unite(rings)});
    return footprint;
  }

 private:
  Rings& carriageway(const Strand& strand) {
    const auto same = [&](const auto& layer) { return layer.first == strand.type.surface; };
    const auto found = std::find_if(carriageways_.begin(), carriageways_.end(), same);
    return found != carriageways_.end() ? found->second
                                        : carriageways_.emplace_back(strand.type.surface, Rings{}).second;
  }

  Rings& sides(const Strand& strand) { return strand.type.side == Side::footway ? footways_ : verges_; }
  HalfWidth kerb_line() const {
    return [this](const Rib& rib) { return rib.half_width_m + plan_.kerb_width_m; };
  }

  /// From left to right. It takes in every line of the profile, so that layers and ribbons share exact vertices.
  Line cross_line(const Strand& strand, const Rib& rib, double half_width_m) const {
    Line line{rib.across(-half_width_m)};
    for (const double offset_m : profile_offsets_m(rib, strand.type.side, plan_.kerb_width_m)) {
      if (std::abs(offset_m) < half_width_m - 1e-6) line.push_back(rib.across(offset_m));
    }
    line.push_back(rib.across(half_width_m));
    return line;
  }

  /// Covers ribs `first` to `last` with simple rings: strips while the edges run true, and hulls where one folds.
  void sweep(const Strand& strand, int first, int last, const HalfWidth& half_width, Rings& rings) const {
    const Ribs& ribs = strand.ribs;
    const auto across = [&](int rib) { return cross_line(strand, ribs[rib], half_width(ribs[rib])); };
    const auto folds_after = [&](int rib) { return folds(ribs[rib], ribs[rib + 1], half_width(ribs[rib])); };
    for (int from = first, to = first + 1; from < last; from = to++) {
      if (folds_after(from)) {
        Line points = across(from);
        append(points, across(to));
        rings.push_back(convex_hull(points));
        continue;
      }
      while (to < last && !folds_after(to) && dot(ribs[from].heading, ribs[to + 1].heading) > 0.2) ++to;
      Ring ring = across(from);
      for (int rib = from + 1; rib < to; ++rib) ring.push_back(ribs[rib].across(half_width(ribs[rib])));
      const Line far = across(to);
      ring.insert(ring.end(), far.rbegin(), far.rend());
      for (int rib = to - 1; rib > from; --rib) ring.push_back(ribs[rib].across(-half_width(ribs[rib])));
      rings.push_back(std::move(ring));
    }
  }

  void add_strand(const PatchStrand& item) {
    const Strand& strand = item.strand;
    const int last = count_of(strand.ribs) - 1;
    sweep(strand, 0, last, &Rib::half_width_m, carriageway(strand));
    sweep(strand, 0, last, &Rib::outer_m, sides(strand));
    // A lane needs a kerb line only where it cuts a footway, and its ribbons have no vertex for one.
    const bool paved = strand.type.side == Side::footway;
    sweep(strand, int{!paved && !strand.starts_road}, last - int{!paved && !strand.ends_road}, kerb_line(), kerbs_);

    Line crown;
    for (const Rib& rib : strand.ribs) crown.push_back(rib.at);
    creases_.push_back(subdivided(crown));
    for (int number = 1; number < last; ++number) {
      const Rib& rib = strand.ribs[number];
      const auto borders = [&](const PatchClaim& claim) {
        return claim.from_m == rib.chainage_m || claim.to_m == rib.chainage_m;
      };
      if (std::any_of(item.claims.begin(), item.claims.end(), borders))
        creases_.push_back(cross_line(strand, rib, rib.outer_m()));
    }
  }

  std::vector<std::vector<RoadEnd>> joined_ends() const {
    std::vector<RoadEnd> ends;
    for (const PatchStrand& item : plan_.strands) {
      const Ribs& ribs = item.strand.ribs;
      if (item.strand.starts_road) ends.push_back({&item.strand, ribs.front(), ribs.front().heading * -1});
      if (item.strand.ends_road) ends.push_back({&item.strand, ribs.back(), ribs.back().heading});
    }
    Groups groups(ends.size());
    for (int a = 0; a < count_of(ends); ++a) {
      for (int b = 0; b < a; ++b) {
        if (distance(ends[a].rib.at, ends[b].rib.at) <= joined_ends_m) groups.join(a, b);
      }
    }
    std::vector<std::vector<RoadEnd>> joints(ends.size());
    for (int i = 0; i < count_of(ends); ++i) joints[groups.leader(i)].push_back(ends[i]);
    std::erase_if(joints, [](const auto& joint) { return joint.size() < 2; });
    return joints;
  }

  /// Fills the wedges between ends that meet, and rounds the outside of a corner.
  static void fill(const std::vector<RoadEnd>& ends, const HalfWidth& half_width, Rings& rings) {
    if (ends.size() < 2) return;
    Line points;
    double radius_m = infinity;
    bool runs_through = false;
    for (const RoadEnd& end : ends) {
      for (const double side : {-1.0, 1.0}) points.push_back(end.rib.across(side * half_width(end.rib)));
      points.push_back(end.rib.at - end.outward * 0.05);
      radius_m = std::min(radius_m, half_width(end.rib));
      for (const RoadEnd& other : ends)
        runs_through |= std::abs(turn_rad(end.outward * -1, other.outward)) < butt_turn_rad;
    }
    constexpr int circle_points = 36;
    for (int i = 0; i < circle_points && !runs_through; ++i)
      points.push_back(ends.front().rib.at +
                       turned(ends.front().outward, 2 * pi * (i + 0.5) / circle_points) * radius_m);
    rings.push_back(convex_hull(points));
  }

  void add_joint(const std::vector<RoadEnd>& ends) {
    const auto only = [&](const auto& keep) {
      std::vector<RoadEnd> kept;
      std::copy_if(ends.begin(), ends.end(), std::back_inserter(kept),
                   [&](const RoadEnd& end) { return keep(end.strand->type); });
      return kept;
    };
    const std::vector<RoadEnd> paved = only([](const RoadType& type) { return type.side == Side::footway; });
    const std::vector<RoadEnd> like_first =
        only([&](const RoadType& type) { return type.surface == ends.front().strand->type.surface; });
    fill(like_first, &Rib::half_width_m, carriageway(*ends.front().strand));
    if (like_first.size() < ends.size()) fill(ends, &Rib::half_width_m, carriageway(*ends.back().strand));
    fill(ends, kerb_line(), kerbs_);
    fill(paved, &Rib::outer_m, footways_);
    // Where a street runs on as a lane, its footway takes the wedge between them.
    if (ends.size() == 2 && paved.size() == 1)
      fill(
          ends, [&](const Rib& rib) { return rib.half_width_m + paved[0].rib.side_m; }, footways_);
    if (paved.size() < ends.size()) fill(ends, &Rib::outer_m, verges_);
    if (ends.size() == 2 && std::abs(turn_rad(ends[0].outward * -1, ends[1].outward)) < butt_turn_rad) {
      creases_.push_back(cross_line(*ends[0].strand, ends[0].rib, ends[0].rib.outer_m()));
    }
  }

  double corner_radius_m(Vec2 corner) const {
    const StrandIndex::Hit hit = strands_.nearest(corner);
    if (!plan_.owners[strands_.owner_of(hit)].junction_at) return bend_fillet_m;
    double radius_m = infinity;
    for (const PatchStrand& item : plan_.strands) {
      if (nearest_foot(item.strand.ribs, corner).distance_m < item.strand.type.width_m)
        radius_m = std::min(radius_m, item.strand.type.corner_radius_m);
    }
    return std::min(radius_m, plan_.strands[hit.strand].strand.type.corner_radius_m);
  }

  void add_fillet(const Fillet& fillet) {
    const StrandIndex::Hit start = strands_.nearest(fillet.arc.front());
    const StrandIndex::Hit end = strands_.nearest(fillet.arc.back());
    const Strand& first = plan_.strands[start.strand].strand;
    const Strand& second = plan_.strands[end.strand].strand;
    double first_m = rib_at(first.ribs, start.chainage_m).side_m;
    double second_m = rib_at(second.ribs, end.chainage_m).side_m;
    // A footway goes round the corner into a lane at its full width, and ends square there.
    if (first.type.side != second.type.side) first_m = second_m = first.type.side == Side::footway ? first_m : second_m;
    carriageway(start.strand > end.strand ? first : second).push_back(fillet.ring);
    sides(first.type.side == Side::footway ? first : second).push_back(fillet.band(first_m, second_m));
    if (first.type.side != Side::footway && second.type.side != Side::footway) verge_corners_.push_back(fillet.arc);
    kerbs_.push_back(fillet.band(plan_.kerb_width_m, plan_.kerb_width_m));
  }

  const PatchPlan& plan_;
  const StrandIndex& strands_;
  std::vector<std::pair<std::string, Rings>> carriageways_;
  Rings kerbs_;
  Rings footways_;
  Rings verges_;
  std::vector<Line> creases_;
  std::vector<Line> verge_corners_;
};

}  // namespace

Footprint draw_footprint(const PatchPlan& plan, const StrandIndex& strands) {
  return Draughtsman(plan, strands).draw();
}

}  // namespace bakewell
