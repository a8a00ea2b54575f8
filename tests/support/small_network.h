#pragma once

#include <map>
#include <string>
#include <vector>

#include "geometry/roads/network/network.h"
#include "geometry/roads/plan/joins.h"
#include "geometry/roads/profile/outcome.h"
#include "geometry/roads/profile/window_solver.h"
#include "geometry/roads/surface/segments.h"

namespace bakewell {

const RoadStandards& usual_standards();

/// As it is drawn, before it meets any other.
Road drawn_road(const std::string& name, const RoadSpec& spec);

/// A road of that type through some points, with rounded corners.
RoadSpec polyline(const std::string& type, const std::vector<Vec2>& points);

/// Some roads, taken through each stage in memory, with no graph and no cache. It is one round, so it leaves nothing
/// out.
class SmallNetwork : public RoadSource {
 public:
  /// Snaps, joins and lays them out.
  explicit SmallNetwork(const std::map<std::string, RoadSpec>& specs);

  const Road& road(const std::string& name) override { return joined_.at(name).road; }
  const std::vector<NamedIntersection>& intersections(const std::string& road) override {
    return joined_.at(road).intersections;
  }
  const Neighbourhood& neighbourhood(const std::string& road) override { return neighbourhoods_.at(road); }
  std::vector<const Junction*> junctions(const std::string& road) override;
  const RoadLayout& layout(const std::string& road) override { return layouts_.at(road); }

  /// Solves the profile on that ground. It stops at the first stage that refuses a road.
  void settle(Ground& ground);

  Names names() const { return keys_of(joined_); }
  int number(const std::string& name) const { return network.number_of(name); }
  /// The nearest of that road.
  int station_near(const std::string& name, Vec2 place) const;
  double z_near(const std::string& name, Vec2 place) const { return elevation_of.at(station_near(name, place)).z; }
  Elevations elevations() const {
    return [this](int station) { return elevation_of.at(station); };
  }
  /// Of every ribbon and patch. Throws GeometryError if a patch cannot be paved.
  std::vector<Piece> pieces() const;

  const Network network{*this};
  std::map<std::string, Junction> junction_named;
  std::map<std::string, Refusal> refusals;
  std::map<int, Elevation> elevation_of;  ///< By station.
  std::vector<ProfileJob> solves;

 private:
  void fit();
  void lay_out();
  /// Returns false if it refuses any road.
  bool take(const ProfileOutcome& outcome, std::vector<Trouble>& troubles);
  bool solve_clusters(const WindowSolver& solver, std::vector<Trouble>& troubles);

  std::map<std::string, JoinedRoad> joined_;
  std::map<std::string, Neighbourhood> neighbourhoods_;
  std::map<std::string, RoadLayout> layouts_;
};

/// Ground whose height is a function of the place.
class ShapedGround : public Ground {
 public:
  explicit ShapedGround(std::function<double(Vec2)> height_m) : height_m_(std::move(height_m)) {}

  std::vector<TerrainPoint> stack_at(Vec2 point) override;

 private:
  std::function<double(Vec2)> height_m_;
};

}  // namespace bakewell
