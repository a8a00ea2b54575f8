// The one adapter over GDAL and PROJ. It is a program of its own, so that bakewell starts quickly and outlives a crash.

#include "core/serial.h"
#include "os/process.h"
#include "workers/map/features.h"
#include "workers/map/locating.h"
#include "workers/map/raster.h"
#include "workers/map/survey.h"

namespace bakewell {
namespace {

MapReply answer(const MapRequest& request) {
  const WorldFrame world = request.world.value_or(WorldFrame{});
  try {
    switch (request.task) {
      case MapRequest::Task::read_heights:
        return {.heights = read_heights(request.files.at(0))};
      case MapRequest::Task::locate_rasters:
        return {.rasters = locate_rasters(request.files.at(0), world)};
      case MapRequest::Task::digest:
        return {.digests = digest_windows(request.files.at(0), world, request.windows)};
      case MapRequest::Task::resample:
        return resample(request.files, world, request.windows.at(0));
      case MapRequest::Task::read_features:
        return {.features = read_features(request)};
      case MapRequest::Task::project_features:
        return {.features = project_features(request)};
    }
  } catch (const std::bad_alloc&) {
    // Another machine may have the memory, so this must be a failure, which is not cached.
    throw;
  } catch (const std::exception& error) {
    return {error.what()};
  }
  return {"the worker is of another version than bakewell"};
}

}  // namespace
}  // namespace bakewell

int main() {
  using namespace bakewell;
  set_up_gdal();
  return serve_requests([](std::string_view request) { return to_bytes(answer(from_bytes<MapRequest>(request))); });
}
