#include <fmt/format.h>

#include "cli/commands.h"
#include "core/groups.h"
#include "core/json.h"
#include "formats/road_locks.h"
#include "geometry/roads/plan/locks.h"
#include "os/files.h"
#include "world/world.h"

namespace bakewell {
namespace {

/// Those of `known` that a road's name, a street's or a network's stands for.
Names roads_meant_by(const World& world, const Names& known, const std::string& target) {
  const std::string name = bare_name(road_id, target);
  if (contains(known, name)) return {name};
  const std::string network = (target.starts_with("network/") ? target.substr(target.find('/') + 1) : name) + "/";
  const Names of_street = world.roads_of_street(target);
  Names meant = known;
  std::erase_if(meant,
                [&](const std::string& road) { return !road.starts_with(network) && !contains(of_street, road); });
  return meant;
}

/// So that nobody locks heights which they have not seen. A road that has never been published passes.
void require_as_published(const ProjectSettings& settings, const SettledRoad& settled) {
  const std::string& name = settled.road->name;
  const auto text = read_file(join_path(join_path(settings.root, settings.output), "roads/" + name + ".json"));
  std::vector<Vec3> published;
  try {
    const Json file = parse_json(text.value_or(""));
    for (const Json& point : file.at("centreline")) published.push_back({point.at(0), point.at(1), point.at(2)});
  } catch (const Json::exception&) {
    return;
  }
  if (published.empty()) return;
  if (const auto breach = breach_of_lock(settled.road->plan.frames, *settled.centre_z, published)) {
    throw UsageError(
        fmt::format("road/{} has moved by {:.2f} m at {} since it was last built. Build it, and look at it first", name,
                    breach->aside_m + std::abs(breach->above_m), place_text(breach->at)));
  }
}

}  // namespace

ExitStatus lock_command(const Options& options) {
  return answer(options, Goal::dry_run, {}, [&](Session& session) {
    const World& world = session.build.world();
    RoadLocks locks = session.build.project().contents.get<RoadLocks>();
    const Names known = options.unlocks ? keys_of(locks.roads) : world.all_roads();
    Names roads;
    for (const std::string& target : options.targets) {
      const Names meant = roads_meant_by(world, known, target);
      if (meant.empty())
        throw UsageError(fmt::format("no road that is {} has the name, street or network '{}'.{}",
                                     options.unlocks ? "locked" : "built", target, did_you_mean(target, known)));
      append(roads, meant);
    }
    sort_unique(roads);
    const size_t kept_count =
        options.unlocks ? 0 : std::erase_if(roads, [&](const std::string& name) { return locks.roads.contains(name); });
    for (const std::string& name : roads) {
      locks.roads.erase(name);
      if (options.unlocks) continue;
      const SettledRoad settled = world.find_road(name).value();
      if (settled.road->spec.is_cut())
        throw UsageError(fmt::format("{} is cut short at a hole in the ground. Mend the tile first.", name));
      require_as_published(session.build.settings, settled);
      locks.roads[name] = lock_of(*settled.road, *settled.centre_z);
    }
    write_named_file(join_path(session.build.settings.root, locks_file), road_locks_text(locks));
    if (options.json()) return json_text({{"version", 1}, {options.unlocks ? "unlocked" : "locked", roads}});
    const std::string kept = kept_count == 0 ? "" : fmt::format(", and kept the earlier lock of {}", kept_count);
    return fmt::format("{} {}{}. Commit {}.\n", options.unlocks ? "Unlocked" : "Locked", counted(roads.size(), "road"),
                       kept, locks_file);
  });
}

}  // namespace bakewell
