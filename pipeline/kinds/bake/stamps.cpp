#include "kinds/bake/stamps.h"

#include <fmt/format.h>

#include <algorithm>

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

/// Git for Windows checks text out with other line endings than the farm has.
bool differs_only_in_line_endings(const Project& project, const ReadId& id, const std::vector<Read>& stamped) {
  const auto was = std::find_if(stamped.begin(), stamped.end(), [&](const Read& read) { return read.id == id; });
  if (!id.is(file_read) || was == stamped.end() || is_absolute_anywhere(id.name())) return false;
  try {
    const auto bytes = read_file(join_path(project.root, id.name()));
    if (!bytes || bytes->find('\0') != std::string::npos) return false;
    const std::string on_linux = replace_all(*bytes, "\r\n", "\n");
    const std::string on_windows = replace_all(on_linux, "\n", "\r\n");
    return was->hash == hash_bytes(*bytes == on_linux ? on_windows : on_linux) && on_linux != on_windows;
  } catch (const FormatError&) {
    return false;
  }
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

std::optional<Staleness> compare_with_stamp(const Build& build, const Declared<BakeSpec>& bake,
                                            const std::vector<Read>& reads) {
  const Project& project = build.project();
  const std::string path = stamp_path(bake);
  const auto text = read_file(join_path(project.root, path));
  // Git may check a stamp out with other line endings.
  const Hash evidence =
      hash_values(replace_all(text.value_or(""), "\r", ""), hex_by_name(reads), compact_json(region_json(bake.spec)));
  const auto stale = [&](std::string cause, std::optional<Vec2> at = {}) {
    return Staleness{std::move(cause), at, true, evidence};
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
  Box moved;
  Names causes;
  for (const ReadId& read : changed_reads(stamped, reads)) {
    // One with no region does not wait for the world.
    const Box area = bake.spec.has_region() ? build.world().area_of(read) : Box{};
    moved.add(area);
    if (area.empty() && !differs_only_in_line_endings(project, read, stamped))
      causes.push_back(name_for_file(project, read.name()) + " has changed");
  }
  if (!moved.empty()) causes.insert(causes.begin(), describe_moved_ground(build.world().terrain, moved));
  if (causes.empty()) return std::nullopt;
  return stale(listed(causes, 4) + " since it was stamped",
               moved.empty() ? std::nullopt : std::optional(moved.centre()));
}

}  // namespace bakewell
