#include "geometry/roads/network/abreast.h"

#include <cmath>

#include "core/box_index.h"
#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

constexpr double parallel_cosine = 0.9;
// Round the outside of a join, the nearest place is a little ahead or behind.
constexpr double most_ahead_m = 1.5;
// Nearer than this, it is the road that carries this one on.
constexpr double least_aside_m = 1;

}  // namespace

std::vector<Flanks> find_flanks(const Network& network, int road, const Names& near_roads, double margin_m) {
  const Road& own = network.road(road);
  const RoadFrames& frames = own.plan.frames;
  BoxIndex index(32);
  Box bounds;
  for (const Frame& frame : frames) {
    index.add(Box::around(frame.at, frame.outer_m() + margin_m));
    bounds.add(Box::around(frame.at, frame.outer_m() + margin_m));
  }
  std::vector<Flanks> flanks(frames.size());
  for (const std::string& name : near_roads) {
    const int other = network.number_of(name);
    if (other == road || network.road(other).design.is_tunnel() != own.design.is_tunnel()) continue;
    const RoadFrames& theirs = network.road(other).plan.frames;
    for (int chord = 0; chord + 1 < count_of(theirs); ++chord) {
      const Box area = box_of(theirs[chord].at, theirs[chord + 1].at).grown(theirs[chord].outer_m());
      if (!area.overlaps(bounds)) continue;
      index.for_each_overlapping(area, [&](int number) {
        const Frame& frame = frames[number];
        if (std::abs(dot(frame.heading, theirs[chord].heading)) < parallel_cosine) return;
        const Foot foot = foot_on_chord(theirs, chord, frame.at);
        const Hand hand = frame.hand_towards(theirs[chord].at);
        std::optional<Abreast>& nearest = flanks[number][hand];
        if (foot.distance_m < least_aside_m || (nearest && nearest->gap_m <= foot.distance_m)) return;
        const Frame beside = frame_at(theirs, foot.chainage_m);
        const Hand facing = beside.hand_towards(frame.at);
        const double outlines_m = std::abs(frame.outline_m(hand)) + std::abs(beside.outline_m(facing));
        if (std::abs(beside.offset_of(frame.at).y) > most_ahead_m || foot.distance_m > outlines_m + margin_m) return;
        if (std::abs(beside.offset_of(frame.at).x) < least_aside_m) return;
        nearest = {network.station_at(Touch{other, foot.chainage_m}), beside, foot.distance_m, facing};
      });
    }
  }
  return flanks;
}

}  // namespace bakewell
