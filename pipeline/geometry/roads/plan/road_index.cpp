#include "geometry/roads/plan/road_index.h"

#include <map>

#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

// A road that ends under the middle of a bridge, or over a tunnel, does not join it.
constexpr double abutment_m = 10;
constexpr int chords_a_run = 12;

/// How far from a road's centreline an end still lands on it.
double platform_radius_m(const CrossSection& section) {
  return section.width_m / 2 + std::max({section.sides[left_hand].width_m, section.sides[right_hand].width_m, 2.5});
}

}  // namespace

bool are_level(const Road& a, const Road& b) {
  return a.design.structure == b.design.structure && (a.design.is_on_ground() || a.design.layer == b.design.layer);
}

std::optional<bool> share_a_node(const Road& a, const Road& b, Vec2 near) {
  if (!a.spec.shared_nodes || !b.spec.shared_nodes) return std::nullopt;
  return std::any_of(a.spec.shared_nodes->begin(), a.spec.shared_nodes->end(),
                     [&, &theirs = *b.spec.shared_nodes](Vec2 node) {
                       return distance(node, near) < node_reach_m && contains(theirs, node);
                     });
}

RoadIndex::RoadIndex(const std::vector<Road>& roads) : roads_(roads) {
  for (int road = 0; road < count_of(roads); ++road) {
    const RoadFrames& frames = roads[road].plan.frames;
    for (int first = 0; first + 1 < count_of(frames); first += chords_a_run) {
      runs_.push_back({road, first, std::min(first + chords_a_run, count_of(frames) - 1)});
      Box box;
      for (int frame = first; frame <= runs_.back().last_frame; ++frame) box.add(frames[frame].at);
      boxes_.add(box);
    }
    widest_m_ = std::max(widest_m_, platform_radius_m(roads[road].design.section));
    if (roads[road].design.closed) continue;
    ends_.push_back({{road, 0}, frames.front().at, frames.front().heading * -1, 0});
    ends_.push_back({{road, frames.back().chainage_m}, frames.back().at, frames.back().heading, 1});
  }
  for (const End& end : ends_) end_boxes_.add(box_of(end.at));
}

std::vector<int> RoadIndex::partners(int end) const {
  std::vector<int> found = end_boxes_.overlapping(Box::around(ends_[end].at, joined_ends_m));
  std::erase_if(found, [&](int other) {
    const bool own_stub = other / 2 == end / 2 && roads_[ends_[end].touch.road].plan.length_m() < 3 * joined_ends_m;
    return other == end || own_stub || distance(ends_[other].at, ends_[end].at) > joined_ends_m;
  });
  return found;
}

std::vector<Landing> RoadIndex::landings(const End& end) const {
  std::map<int, Landing> nearest;
  for_each_chord(Box::around(end.at, widest_m_), [&](int road, int frame) {
    const Road& other = roads_[road];
    const Foot foot = foot_on_chord(other.plan.frames, frame, end.at);
    const double radius_m = platform_radius_m(other.design.section);
    if (foot.distance_m > radius_m ||
        (road == end.touch.road && std::abs(foot.chainage_m - end.touch.chainage_m) < 4 * radius_m))
      return;
    if (nearest.contains(road) && nearest[road].distance_m <= foot.distance_m) return;
    const bool at_end = !other.design.closed && from_end_m({road, foot.chainage_m}) < 0.5;
    nearest[road] = {{road, foot.chainage_m}, frame_at(other.plan.frames, foot.chainage_m).at, foot.distance_m, at_end};
  });
  std::vector<Landing> found;
  for (const auto& [road, landing] : nearest) {
    const bool under_span = !roads_[road].design.is_on_ground() && !are_level(roads_[road], roads_[end.touch.road]) &&
                            from_end_m(landing.touch) > abutment_m;
    if (share_a_node(roads_[road], roads_[end.touch.road], end.at) == false) continue;
    // A road may end on a deck, but only a map's node can join one to the inside of a tunnel.
    const bool is_aimed_at =
        landing.distance_m <= joined_ends_m && (roads_[road].design.is_bridge() || roads_[road].spec.shared_nodes);
    if (!under_span || is_aimed_at) found.push_back(landing);
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const Landing& a, const Landing& b) { return a.distance_m < b.distance_m; });
  return found;
}

}  // namespace bakewell
