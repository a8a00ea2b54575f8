#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry.h"
#include "core/ids.h"
#include "geometry/drawn_point.h"
#include "geometry/roads/plan/cross_section.h"
#include "geometry/roads/plan/standards.h"

namespace bakewell {

inline constexpr IdKind road_id("road");
inline constexpr IdKind junction_id("junction");

enum class RoadShape { spline, polyline };

/// What carries a road. Only one with none lies on the ground, and carves it.
enum class Structure : uint8_t { none, bridge, tunnel };

inline constexpr int most_layer = 10;

/// Where people are to cross a road.
struct CrossingSpec {
  Vec2 at;
  bool is_marked = true;
  bool is_mapped = false;  ///< It is from a map's tags, and nobody typed it.

  friend auto operator<=>(const CrossingSpec&, const CrossingSpec&) = default;
};

/// How an end is moved to meet another road.
struct EndChange {
  std::optional<Vec2> extend_to;
  double trim_m = 0;
  std::optional<Vec2> move_to;  ///< In place of its last point.
};

/// Keeps a road as it was approved.
struct RoadLock {
  std::vector<Vec3> points;        ///< On its centreline, from end to end.
  std::array<Vec2, 2> drawn_ends;  ///< Its first point and its last, as its source gave them.
  std::array<EndChange, 2> ends;   ///< What the roads that it met had made of those.
};

struct RoadSpec {
  std::string type;
  std::vector<DrawnPoint> points;
  RoadShape shape = RoadShape::spline;
  bool closed = false;
  bool one_way = false;
  bool bridge = false;
  bool roundabout = false;
  std::optional<double> speed_kph;
  int priority = 0;
  std::optional<double> max_gradient_percent;
  std::string street;  ///< The name that people know it by, which other roads may share.
  /// Where its map says that it meets other roads. Nothing for a road that meets whatever it comes near.
  std::optional<std::vector<Vec2>> shared_nodes;
  bool two_way = false;  ///< Said outright, of a type that is one-way unless told.
  bool tunnel = false;
  std::optional<int> layer;
  SectionChanges section;
  std::vector<CrossingSpec> crossings;
  bool is_mapped = false;  ///< It exists in the world, so it is built even where its type would not be.
  std::optional<RoadLock> lock;
  std::array<double, 2> cut_m{};  ///< What its start and its end have lost to holes in the ground.
  TrafficLaw law;

  bool is_cut() const { return cut_m[0] + cut_m[1] > 0; }
};

/// The width of the slope by which a road's edge comes down to the ground.
inline constexpr double edge_slope_m = 0.6;
/// What a road leaves bare on its own side of a wall, so that the two surfaces share no vertex.
inline constexpr double wall_gap_m = 0.04;
inline constexpr double least_wall_room_m = 0.09;

/// A cross-section of a road in plan. The mesh is swept through these.
struct Frame {
  Vec2 at;
  Vec2 heading;
  double chainage_m = 0;
  double half_width_m = 0;          ///< Of the carriageway.
  std::array<double, 2> sides_m{};  ///< The footways and verges on each hand, kerbs included.
  /// From its outline to the wall between it and a road at another height.
  std::array<double, 2> wall_room_m{infinity, infinity};

  /// On its wider side.
  double outer_m() const { return half_width_m + std::max(sides_m[left_hand], sides_m[right_hand]); }
  /// The offset of its very edge.
  double outline_m(Hand hand) const { return sign_of(hand) * (half_width_m + sides_m[hand]); }
  bool is_walled(Hand hand) const { return wall_room_m[hand] < infinity; }
  double slope_m(Hand hand) const { return std::min(edge_slope_m, wall_room_m[hand] - wall_gap_m); }
  /// The offset of the foot of its slope.
  double foot_m(Hand hand) const { return outline_m(hand) + sign_of(hand) * slope_m(hand); }
  bool has_wall_before(Vec2 point) const {
    const Hand hand = hand_towards(point);
    return std::abs(offset_of(point).x) > std::abs(outline_m(hand)) + wall_room_m[hand];
  }
  /// Metres to the right of it, and metres ahead of it.
  Vec2 offset_of(Vec2 point) const { return {cross(heading, point - at), dot(heading, point - at)}; }
  Hand hand_towards(Vec2 point) const { return hand_of(cross(heading, point - at)); }
  /// The point that far to the right, on the millimetre grid that all pieces of road share.
  Vec2 across(double offset_m) const { return round_mm(at + right_of(heading) * offset_m); }
};

using RoadFrames = std::vector<Frame>;

/// The most. It is under 2 m, so that neighbours on a steep hill are within 2 m of each other along the slope too.
inline constexpr double station_spacing_m = 1.9;

/// To a power of two, so that sums are exact and a length is the same wherever along a road it lies.
inline double round_chainage(double chainage_m) { return round_to(chainage_m, 1U << 20U); }

/// A height that the user fixed.
struct Pin {
  double chainage_m = 0;
  double z = 0;
};

/// A crossing as it is built.
struct Crossing {
  Frame frame;
  bool is_marked = true;
  double length_m = 0;  ///< Along the road.
  double taper_m = 0;
  double kerb_drop_m = 0;

  /// How far along the road it changes the kerb, each way.
  double reach_m() const { return length_m / 2 + taper_m; }
};

/// A road as it lies on the map. A closed road is an open one whose last frame is its first again.
struct RoadPlan {
  RoadFrames frames;
  std::vector<int> station_frames;  ///< The frames that hold a height, both ends included.
  std::vector<Pin> pins;            ///< Those of its lock, if it has one.
  std::vector<Pin> drawn_pins;      ///< Those of its points.
  std::array<EndChange, 2> ends;
  /// How much of its start and of its end lies in the lanes of a road that it merges with.
  std::array<double, 2> merged_m{};
  std::vector<Crossing> crossings;  ///< In order. Only a road that is settled has them.
  std::vector<Passage> passages;    ///< Likewise.

  double length_m() const { return frames.back().chainage_m; }
};

inline constexpr double steepest_mapped_gradient = 0.45;

/// The figures in force on one road: its type's, with its own overrides.
struct RoadDesign {
  RoadType type;
  CrossSection section;
  double design_kph = 0;
  double cut_or_fill_m = 0;
  bool closed = false;
  bool one_way = false;
  Structure structure = Structure::none;
  int layer = 0;  ///< Of two roads that cross with no junction, the higher passes over.
  bool roundabout = false;
  bool gradient_is_deliberate = false;
  int priority = 0;
  bool is_mapped = false;
  bool is_locked = false;
  bool stands_apart = false;  ///< A bridge that shares no surface with the roads beside it, or beside its approaches.
  /// Of a settled road that has had to steepen: its type's limit, in place of which `type` has what it needed.
  std::optional<double> exceeded_limit_percent;

  /// Whether it is built steeper than its type's limit, where nothing gentler fits.
  bool may_steepen() const { return is_mapped && !gradient_is_deliberate; }
  /// Past which it is refused, as a ratio.
  double steepest_gradient() const {
    return std::max(type.gradient_limit_percent / 100, may_steepen() ? steepest_mapped_gradient : 0);
  }
  bool is_bridge() const { return structure == Structure::bridge; }
  bool is_tunnel() const { return structure == Structure::tunnel; }
  bool is_on_ground() const { return structure == Structure::none; }
};

struct Road {
  std::string name;
  RoadSpec spec;
  RoadDesign design;
  RoadPlan plan;

  bool is_railway() const { return design.type.is_railway(); }
  const FlowLaw& law_of(int flow) const { return spec.law.flows[index_of_flow(flow)]; }
  /// Those that may drive that way along it.
  Modes modes(int flow) const {
    return flow < 0 && design.one_way ? Modes{} : design.type.modes.without(law_of(flow).closed_to);
  }
  double speed_kph(int flow) const { return law_of(flow).speed_kph.value_or(design.type.speed_kph); }
  /// Of the middle of a lane at a frame. Trains of both directions run on the centreline.
  double lane_offset_m(int flow, int lane, const Frame& frame) const {
    return is_railway() ? 0 : design.section.flared_m(design.section.lane(flow, lane).middle_m(), frame.half_width_m);
  }
};

/// Of its carriageway, which may be narrowed for a stretch.
double least_width_of_m(const Road& road);

RoadDesign design_road(const RoadSpec& spec, const RoadStandards& standards, bool drive_on_right);

/// Whether `a` is the major road where both pass through, or both end.
bool outranks(const Road& a, const Road& b);

}  // namespace bakewell
