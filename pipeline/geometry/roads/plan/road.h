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
};

/// A cross-section of a road in plan. The mesh is swept through these.
struct Frame {
  Vec2 at;
  Vec2 heading;
  double chainage_m = 0;
  double half_width_m = 0;          ///< Of the carriageway.
  std::array<double, 2> sides_m{};  ///< The footways and verges on each hand, kerbs included.

  /// On its wider side.
  double outer_m() const { return half_width_m + std::max(sides_m[left_hand], sides_m[right_hand]); }
  /// The offset of its very edge.
  double outline_m(Hand hand) const { return sign_of(hand) * (half_width_m + sides_m[hand]); }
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
  std::vector<Pin> pins;
  /// How much of its start and of its end lies in the lanes of a road that it merges with.
  std::array<double, 2> merged_m{};
  std::vector<Crossing> crossings;  ///< In order. Only a road that is settled has them.

  double length_m() const { return frames.back().chainage_m; }
};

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

  bool is_bridge() const { return structure == Structure::bridge; }
  bool is_tunnel() const { return structure == Structure::tunnel; }
  bool is_on_ground() const { return structure == Structure::none; }
};

struct Road {
  std::string name;
  RoadSpec spec;
  RoadDesign design;
  RoadPlan plan;
};

RoadDesign design_road(const RoadSpec& spec, const RoadStandards& standards);

/// Whether `a` is the major road where both pass through, or both end.
bool outranks(const Road& a, const Road& b);

}  // namespace bakewell
