#pragma once

#include <map>
#include <string>
#include <vector>

#include "assets/build.h"
#include "geometry/roads/network/network.h"
#include "kinds/road/settling/records.h"

namespace bakewell {

/// What a unit sees of the roads in one round. Whatever it fetches becomes one of the unit's edges in the graph. It
/// throws RoundBlocked at a record that the round lacks.
class RoadView : public RoadSource {
 public:
  RoadView(Build& of_build, Round& of_round, const RoundIndex<Kept<Road>>& roads = fitted_roads_index)
      : build(of_build),
        round(of_round),
        values(build.engine.values()),
        standards(build.world().standards),
        network(*this),
        roads_(roads) {}

  const Road& road(const std::string& name) override { return get(roads_, name); }
  const std::vector<NamedIntersection>& intersections(const std::string& road) override {
    return get(intersections_index, road);
  }
  const Neighbourhood& neighbourhood(const std::string& road) override { return get(neighbourhoods_index, road); }
  std::vector<const Junction*> junctions(const std::string& road) override;
  const RoadLayout& layout(const std::string& road) override { return get(layouts_index, road); }

  template <class Value>
  const Value& get(const RoundIndex<Kept<Value>>& index, const std::string& key) {
    return values[round.need(index, key)];
  }
  template <class Value>
  void put(const RoundIndex<Kept<Value>>& index, const std::string& key, Value value) {
    round.put(index, key, values.keep(std::move(value)));
  }

  /// Sorted.
  Names roads_in(const CoverageIndex& index, const Coverage& coverage);

  /// Puts some stations of a road, counted from its start, under the parts that they lie in.
  void put_by_part(const RoundIndex<PartStations>& index, const Road& road, const std::vector<int>& stations);
  /// In the order of their names.
  Stations stations_of_part(const RoundIndex<PartStations>& index, const std::string& key);

  /// Throws RoundBlocked if an earlier batch of this round has refused one, as what is wrong may go with it.
  void wait_if_any_is_refused(const Names& roads);
  void refuse(const std::string& road, const Refusal& refusal) { round.drop(road, to_bytes(refusal)); }
  void refuse(const Refusals& refusals);

  Build& build;
  Round& round;
  KeptValues& values;
  const RoadStandards& standards;
  const Network network;

 private:
  const RoundIndex<Kept<Road>>& roads_;
};

/// The elevations of the roads, with the refits of the layers before one.
class ProfileReader {
 public:
  explicit ProfileReader(RoadView& view, int before_layer = Round::never) : view_(view), before_layer_(before_layer) {}

  Elevation at(int station);
  /// Of the last refit that has moved it, or else -1.
  int layer_at(int station);
  Elevations elevations() {
    return [this](int station) { return at(station); };
  }

 private:
  struct RoadProfile {
    const std::vector<Elevation>* first = nullptr;
    std::map<int, std::pair<int, Elevation>> refitted;  ///< By station from its start, with the layer.
  };

  const RoadProfile& profile_of(int road);

  RoadView& view_;
  int before_layer_;
  std::map<int, RoadProfile> profiles_;
};

}  // namespace bakewell
