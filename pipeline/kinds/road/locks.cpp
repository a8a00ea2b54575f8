#include "kinds/road/locks.h"

#include <fmt/format.h>

#include "formats/road_locks.h"
#include "kinds/road/facts.h"
#include "kinds/road/sources.h"
#include "manifest/mistake.h"
#include "os/files.h"
#include "world/world.h"

namespace bakewell {
namespace {

constexpr UnitKind lock_unit{"road lock", true};

void judge_lock(Build& build, const std::string& name) {
  const auto lock = build.graph.first(locks_index, name);
  if (!lock) return;
  const auto settled = build.world().find_road(name);
  LockFacts facts{.start = lock->points.front().xy(), .is_declared = is_road_declared(build, name)};
  facts.is_built = settled.has_value();
  if (settled) {
    facts.breach = breach_of_lock(settled->road->plan.frames, *settled->centre_z, lock->points);
    facts.overruled_pin = overruled_pin(settled->road->plan, *settled->centre_z);
  }
  build.diagnostics.validate(
      facts.is_declared ? declared_road(build, name).subject : Subject{road_id(name), {locks_file}}, facts);
}

}  // namespace

void load_locks(Project& project, Findings& mistakes) {
  try {
    if (const auto bytes = read_file(join_path(project.root, locks_file)))
      project.contents.edit<RoadLocks>() = read_road_locks(*bytes);
  } catch (const LocksError& error) {
    mistakes.push_back(file_mistake({locks_file, error.line},
                                    fmt::format("The locks cannot be read: {}.", error.what()), error.remedy));
  }
}

void put_locks(Build& build) {
  for (const auto& [name, lock] : build.project().contents.get<RoadLocks>().roads)
    build.graph.put(locks_index, name, lock);
}

void follow_locks(Graph& graph) { graph.follow(locks_index, lock_unit); }

void judge_locks(Build& build) {
  build.update(lock_unit, "Checking roads", [&](const std::string& name) { judge_lock(build, name); });
}

}  // namespace bakewell
