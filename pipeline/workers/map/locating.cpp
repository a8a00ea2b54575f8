#include "workers/map/locating.h"

#include <fmt/format.h>

#include <cmath>

#include "core/errors.h"
#include "core/paths.h"
#include "formats/survey_names.h"
#include "workers/map/raster.h"

namespace bakewell {
namespace {

std::string grid_of(const MapRaster& raster) {
  const Vec2 step = raster.place_of({1, 1}) - raster.place_of({});
  const Vec2 origin = raster.pixel_at({});
  // In twelfths, as cells start on a whole or a half.
  const auto phase = [](double pixels) { return std::lround(12 * (pixels - std::floor(pixels))) % 12; };
  const char* name = raster.known_system().GetName();
  return fmt::format("{} {:.5g} {:.5g} {} {}", name == nullptr ? "" : name, step.x, step.y, phase(origin.x),
                     phase(origin.y));
}

LocatedRaster locate(const MapRaster& raster, const WorldFrame& world) {
  if (raster.is_coloured()) throw FormatError("it has several bands or a palette, so it is a picture and no survey");
  const MapProjection to_degrees(raster.known_system(), degrees_system());
  LocatedRaster located{.cell_m = round_mm(raster.ground_cell_m()), .grid = grid_of(raster), .unit = raster.unit};
  located.centre_deg = round_mm(to_degrees(raster.place_of(raster.all_pixels().centre())).value_or(Vec2{}));
  // The world's grid cannot hold what is far from it, so only the part nearby is placed.
  constexpr double nearby_m = 2000;
  const Box nearby = overlap_of(raster.pixels_under({world_system(world), raster.known_system()},
                                                    world.bounds().grown(nearby_m + 4 * located.cell_m)),
                                raster.all_pixels());
  if (nearby.empty()) return located;
  check_datum(raster.known_system(), world);
  const MapProjection to_world(raster.known_system(), world_system(world));
  const Box area = projected_box(nearby, [&](Vec2 pixel) { return to_world(raster.place_of(pixel)); });
  located.area = Box{round_mm(Vec2{area.low.x, -area.high.y}), round_mm(Vec2{area.high.x, -area.low.y})};
  return located;
}

}  // namespace

std::vector<LocatedRaster> locate_rasters(const MapFile& file, const WorldFrame& world) {
  std::vector<LocatedRaster> rasters;
  for (const std::string& member : members_of(file)) {
    if (!member.empty() && !is_raster_file(member)) continue;
    MapFile own = file;
    own.member = member;
    const bool holds_heights = !is_companion_raster(member.empty() ? file.path : member);
    rasters.push_back(holds_heights ? locate(MapRaster(open_map(own, GDAL_OF_RASTER)), world) : LocatedRaster{});
    rasters.back().member = member;
    rasters.back().holds_heights = holds_heights;
  }
  if (rasters.empty()) throw FormatError("it holds no raster");
  return rasters;
}

}  // namespace bakewell
