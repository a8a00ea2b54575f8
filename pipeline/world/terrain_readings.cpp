#include "world/terrain_readings.h"

#include "world/world.h"

namespace bakewell {

TerrainReadings readings_of_terrain(Engine& engine, std::vector<Reading> readings) {
  const auto ground_z = [&engine](Vec2 place) {
    // Rules run every time, so what they look at need be no step's dependency.
    StepContext unrecorded(engine);
    const auto point = RecordedGround(unrecorded, Stage::carved).at(place);
    return point ? std::optional(round_mm(point->z)) : std::nullopt;
  };
  return {std::move(readings), ground_z};
}

}  // namespace bakewell
