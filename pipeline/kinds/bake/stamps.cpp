#include "kinds/bake/stamps.h"

#include <fmt/format.h>

#include <map>

#include "core/json.h"
#include "kinds/bake/map_ground.h"
#include "world/world.h"

namespace bakewell {
namespace {

Json region_json(const BakeSpec& bake) {
  if (!bake.has_region()) return nullptr;
  if (!bake.along_route.empty()) return {{"along", bake.along_route}, {"width", bake.width_m}};
  return Json::array({bake.region.low.x, bake.region.low.y, bake.region.high.x, bake.region.high.y});
}

std::string describe_moved_ground(const Terrain& terrain, const Box& moved) {
  Names tiles;
  for (const Tile* tile : terrain.tiles_under(moved)) tiles.push_back(tile->subject.asset.text());
  return fmt::format("the ground between {} and {}, on {}, has moved", place_text(moved.low), place_text(moved.high),
                     listed(tiles, 4));
}

/// Gives each of a stamp's reads today's hash, where only a text's line endings have changed.
void allow_for_line_endings(Build& build, const std::vector<Read>& reads, std::vector<Read>& stamped) {
  std::map<ReadId, Hash> files;
  for (const Read& read : reads) {
    if (read.id.is(file_read)) files[read.id] = read.hash;
  }
  for (Read& read : stamped) {
    const auto now = files.find(read.id);
    if (now == files.end() || now->second == read.hash) continue;
    if (build.engine.holds_on_any_checkout(read)) read.hash = now->second;
  }
}

/// The same on every checkout, so that a baseline accepts on a desk what it accepts on the farm.
Hash evidence_of(Build& build, const BakeSpec& bake, const std::string& stamp, std::vector<Read> reads) {
  for (Read& read : reads) {
    if (read.id.is(file_read)) read.hash = build.engine.file_hashes().of_any_checkout(read.id.name());
  }
  return hash_values(replace_all(stamp, "\r", ""), hex_by_name(reads), compact_json(region_json(bake)));
}

}  // namespace

std::string stamp_path(const Declared<BakeSpec>& bake) {
  const std::string& first = bake.spec.files.front();
  return (has_wildcard(first) ? join_path(fixed_part(first), file_name_of(bake.name)) : first) + ".stamp";
}

void write_stamp(const Project& project, const Declared<BakeSpec>& bake, const std::vector<Read>& reads) {
  const std::string path = join_path(project.root, stamp_path(bake));
  // By its keys and not by parsing, as a stamp with a merge conflict is to be replaced.
  const std::string earlier = read_file(path).value_or("");
  if (!earlier.empty() &&
      (earlier.find(R"("asset": "bake/)") == std::string::npos || earlier.find(R"("read":)") == std::string::npos))
    throw UsageError(
        stamp_path(bake) +
        " is there already, and is not one of Bakewell's stamps. Move it, or list another of the bake's files first");
  write_named_file(path, json_text({{"version", 1},
                                    {"asset", bake.subject.asset.text()},
                                    {"region", region_json(bake.spec)},
                                    {"read", hex_by_name(reads)}}));
}

std::optional<Staleness> compare_with_stamp(Build& build, const Declared<BakeSpec>& bake,
                                            const std::vector<Read>& reads) {
  const Project& project = build.project();
  const std::string path = stamp_path(bake);
  const auto text = read_file(join_path(project.root, path));
  const auto stale = [&](std::string cause, std::optional<Vec2> at = {}) {
    return Staleness{std::move(cause), at, true, evidence_of(build, bake.spec, text.value_or(""), reads)};
  };
  if (!text) return stale("it has never been stamped, so nothing says which ground it was made on");
  const Json stamp = parse_json_leniently(*text);
  if (!stamp.is_object() || stamp.value("version", Json()) != 1 || !stamp.value("read", Json()).is_object())
    return stale(path + " is damaged, or was written by a newer Bakewell");
  if (stamp.value("region", Json()) != region_json(bake.spec))
    return stale("its `region` has changed since it was stamped");
  std::vector<Read> stamped;
  for (const auto& item : stamp["read"].items()) {
    const auto hash = Hash::from_hex(item.value().is_string() ? item.value().get<std::string>() : "");
    stamped.push_back({ReadId::from_text(item.key()), hash.value_or(Hash{})});
  }
  allow_for_line_endings(build, reads, stamped);
  Box moved;
  Names causes;
  for (const ReadId& read : changed_reads(stamped, reads)) {
    // One with no region does not wait for the world.
    const Box area = bake.spec.has_region() ? build.world().area_of(read) : Box{};
    moved.add(area);
    if (area.empty()) causes.push_back(name_for_file(project, read.name()) + " has changed");
  }
  if (!moved.empty()) causes.insert(causes.begin(), describe_moved_ground(build.world().terrain, moved));
  if (causes.empty()) return std::nullopt;
  return stale(listed(causes, 4) + " since it was stamped",
               moved.empty() ? std::nullopt : std::optional(moved.centre()));
}

}  // namespace bakewell
