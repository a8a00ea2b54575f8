#include "formats/road_locks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/encoding.h"
#include "core/errors.h"
#include "core/json.h"

namespace bakewell {
namespace {

constexpr int locks_version = 1;
constexpr double farthest_lock_m = 1e7;

double locked_metres(const Json& number) {
  if (!(std::abs(number.get<double>()) <= farthest_lock_m)) throw FormatError("it has a figure that is too large");
  return number;
}

Vec2 locked_place(const Json& point) { return {locked_metres(point.at(0)), locked_metres(point.at(1))}; }

std::optional<RoadLock> lock_from_json(const Json& entry) try {
  RoadLock lock;
  for (const Json& point : entry.at("points"))
    lock.points.push_back(at_height(locked_place(point), locked_metres(point.at(2))));
  for (const size_t side : {0, 1}) {
    const Json& end = entry.at("ends").at(side);
    lock.drawn_ends[side] = locked_place(end.at("drawn"));
    if (end.contains("trim")) lock.ends[side].trim_m = std::abs(locked_metres(end["trim"]));
    if (end.contains("extend_to")) lock.ends[side].extend_to = locked_place(end["extend_to"]);
    if (end.contains("move_to")) lock.ends[side].move_to = locked_place(end["move_to"]);
  }
  return lock.points.size() < 2 ? std::nullopt : std::optional(lock);
} catch (const Json::exception&) {
  return std::nullopt;
} catch (const FormatError&) {
  return std::nullopt;
}

/// The ends are not rounded, so that the road is drawn again exactly as it was.
Json lock_json(const RoadLock& lock) {
  Json entry{{"ends", Json::array()}, {"points", Json::array()}};
  for (const size_t side : {0, 1}) {
    const auto& [extend_to, trim_m, move_to] = lock.ends[side];
    Json end{{"drawn", {lock.drawn_ends[side].x, lock.drawn_ends[side].y}}};
    if (trim_m > 0) end["trim"] = trim_m;
    if (extend_to) end["extend_to"] = {extend_to->x, extend_to->y};
    if (move_to) end["move_to"] = {move_to->x, move_to->y};
    entry["ends"].push_back(std::move(end));
  }
  for (const Vec3& point : lock.points) entry["points"].push_back(json_point(point));
  return entry;
}

}  // namespace

RoadLocks read_road_locks(std::string_view bytes) {
  const std::string text = to_utf8(bytes);
  const auto line_at = [&](size_t place) {
    const std::string_view before = std::string_view(text).substr(0, place == std::string::npos ? 0 : place);
    return 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n'));
  };
  const auto line_of = [&](const std::string& road) { return line_at(text.rfind(json_quoted(road) + ":")); };
  const std::string restore = "Mend any merge conflict in it, or restore it from version control.";
  const Json file = parse_json_leniently(text);
  if (!file.is_object() || !file.contains("version") || !file.contains("roads") || !file["roads"].is_object())
    throw LocksError("it is not JSON with a `version` and `roads`", line_at(text.find("<<<<<<<")), restore);
  if (file["version"] != locks_version)
    throw LocksError("it was written by a newer Bakewell", line_at(text.find("\"version\"")), "Upgrade Bakewell.");
  Names names = inner_json_keys(text);
  std::sort(names.begin(), names.end());
  if (const auto twice = std::adjacent_find(names.begin(), names.end()); twice != names.end())
    throw LocksError(fmt::format("it locks '{}' twice", *twice), line_of(*twice),
                     "Keep only the line that was approved.");
  RoadLocks locks;
  for (const auto& [name, entry] : file["roads"].items()) {
    const auto lock = lock_from_json(entry);
    if (!lock)
      throw LocksError(fmt::format("the entry of '{}' is not as `bakewell lock` wrote it", name), line_of(name),
                       restore);
    locks.roads[name] = *lock;
  }
  return locks;
}

std::string road_locks_text(const RoadLocks& locks) {
  Names lines;
  for (const auto& [name, lock] : locks.roads)
    lines.push_back(fmt::format("\n    {}: {}", json_quoted(name), compact_json(lock_json(lock))));
  return fmt::format("{{\n  \"version\": {},\n  \"roads\": {{{}\n  }}\n}}\n", locks_version, joined(lines, ","));
}

}  // namespace bakewell
