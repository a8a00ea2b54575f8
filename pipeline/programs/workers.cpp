#include "programs/workers.h"

#include <fmt/format.h>

#include <map>
#include <memory>

#include "engine/worker_pool.h"
#include "formats/png_writer.h"
#include "formats/worker_messages.h"
#include "geometry/meshes/vertices.h"
#include "geometry/planar/polygons.h"
#include "os/system.h"

namespace bakewell {
namespace {

struct LentWorkers {
  std::map<WorkerKind, std::shared_ptr<WorkerPool>> pools;
};

}  // namespace

void lend_workers(Engine& engine, double time_limit_s) {
  const auto pool_of = [&](const std::string& program) {
    return std::make_shared<WorkerPool>(own_program(program), time_limit_s);
  };
  engine.lend(LentWorkers{{{WorkerKind::image, pool_of("bakewell-image-worker")},
                           {WorkerKind::map, pool_of("bakewell-map-worker")},
                           {WorkerKind::model, pool_of("bakewell-model-worker")}}});
  engine.provide(libraries_read, [](const std::string& /*name*/) { return hash_bytes(map_library_versions()); });
}

std::string ask_in_bytes(StepContext& step, WorkerKind worker, std::string_view request) {
  if (worker == WorkerKind::map) step.depend_on(libraries_read("maps"));
  return step.borrow<LentWorkers>().pools.at(worker)->ask(request);
}

std::string encode_floats(StepContext& step, std::string floats, int width) {
  const std::string name = "heights.tif";
  const ImageRequest request{ImageRequest::Task::encode_floats, name, std::move(floats), 0, width};
  auto reply = ask<ImageReply>(step, WorkerKind::image, request);
  if (!reply.error.empty()) throw MachineError("cannot write " + name + ": " + reply.error);
  return std::move(reply.bytes);
}

std::string map_library_versions() { return BAKEWELL_MAP_LIBRARY_VERSIONS; }

std::string library_versions() {
  return fmt::format("{}, GEOS {}, libdeflate {}, meshoptimizer {}", BAKEWELL_LIBRARY_VERSIONS,
                     split(geos_version(), '-').front(), deflate_version(), meshoptimizer_version());
}

}  // namespace bakewell
