#include "steps/stamps.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "core/groups.h"
#include "core/json.h"
#include "geometry/survey/region.h"
#include "os/files.h"
#include "steps/terrain.h"
#include "validators/bakes/rules.h"

namespace bakewell {

namespace {

Json region_json(const BakeSpec& bake) {
  if (!bake.along_route.empty()) return {{"along", bake.along_route}, {"width", bake.width_m}};
  return Json::array({bake.region.low.x, bake.region.low.y, bake.region.high.x, bake.region.high.y});
}

Names tiles_under(const Terrain& terrain, const Box& area) {
  Names tiles;
  for (const Landscape& landscape : terrain.landscapes) {
    for (const Cell cell : landscape.layout.tiles_in(area))
      tiles.push_back(landscape.tiles[landscape.layout.tile_index(cell)].subject.asset);
  }
  return tiles;
}

}  // namespace

std::string stamp_path(const Declared<BakeSpec>& bake) {
  const std::string& first = bake.spec.files.front();
  return (has_wildcard(first) ? join_path(fixed_part(first), file_name_of(bake.name)) : first) + ".stamp";
}

void write_stamp(const Project& project, const Declared<BakeSpec>& bake, const std::vector<Read>& reads) {
  write_file(join_path(project.root, stamp_path(bake)), json_text({{"version", 1},
                                                                   {"asset", bake.subject.asset},
                                                                   {"region", region_json(bake.spec)},
                                                                   {"read", hex_by_name(reads)}}));
}

Names changed_reads(std::vector<Read> before, std::vector<Read> after) {
  sort_unique(before);
  sort_unique(after);
  std::vector<Read> different;
  std::set_symmetric_difference(before.begin(), before.end(), after.begin(), after.end(),
                                std::back_inserter(different));
  Names names;
  for (const Read& read : different) names.push_back(read.name);
  sort_unique(names);
  return names;
}

Findings check_stamp(const Project& project, const Terrain& terrain, const Declared<BakeSpec>& bake,
                     const std::vector<Read>& reads) {
  const std::string path = stamp_path(bake);
  const auto text = read_file(join_path(project.root, path));
  if (!text)
    return report_stale(bake.subject, "it has never been stamped, so nothing says which ground it was made on", {},
                        true);
  const Json stamp = Json::parse(*text, nullptr, false);
  if (!stamp.is_object() || stamp.value("version", Json()) != 1 || !stamp.value("read", Json()).is_object()) {
    return report_stale(bake.subject, path + " is damaged, or was written by a newer Bakewell", {}, true);
  }
  if (stamp.value("region", Json()) != region_json(bake.spec))
    return report_stale(bake.subject, "its `region` has changed since it was stamped", {}, true);
  std::vector<Read> stamped;
  for (const auto& item : stamp["read"].items())
    stamped.push_back(
        {item.key(), Hash::from_hex(item.value().is_string() ? item.value().get<std::string>() : "").value_or(Hash{})});
  Box moved;
  Names causes;
  for (const std::string& name : changed_reads(stamped, reads)) {
    const std::string rest = name.substr(name.find(':') + 1);
    if (const auto cell = name.starts_with("ground:") ? parse_cell(rest) : std::nullopt) {
      moved.add(box_of_cell(*cell, region_cell_m));
    } else {
      causes.push_back(rest + " has changed");
    }
  }
  if (!moved.empty())
    causes.insert(causes.begin(), fmt::format("the ground between {} and {}, on {}, has moved", place_text(moved.low),
                                              place_text(moved.high), listed(tiles_under(terrain, moved), 4)));
  if (causes.empty()) return {};
  return report_stale(bake.subject, listed(causes, 4) + " since it was stamped",
                      moved.empty() ? std::nullopt : std::optional(moved.centre()), true);
}

}  // namespace bakewell
