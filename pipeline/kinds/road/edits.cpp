#include "kinds/road/edits.h"

#include <algorithm>
#include <map>

#include "core/encoding.h"
#include "manifest/section.h"

namespace bakewell {
namespace {

/// The lines that an edit could name, by each name in folded case. Roads come first, then what is left out.
struct LineNames {
  std::map<std::string, std::vector<size_t>> by_id;
  std::map<std::string, std::vector<size_t>> by_street;
  Names all;

  void add(const std::string& id, const std::string& street, size_t line) {
    by_id[folded_case(id)].push_back(line);
    // A feature of several lines, or that the world's edge cuts, gives each an ending.
    if (const size_t mark = id.find_last_of("-."); mark != std::string::npos && parse_number(id.substr(mark + 1)))
      by_id[folded_case(id.substr(0, mark))].push_back(line);
    if (!street.empty()) by_street[folded_case(street)].push_back(line);
    append(all, Names{id, street});
  }
};

/// Of the roads of a street, the nearest takes each.
void share_crossings(const std::vector<CrossingSpec>& crossings, const std::vector<size_t>& lines,
                     NetworkRoads& roads) {
  for (const size_t line : lines) roads.roads[line].spec.crossings.clear();
  for (const CrossingSpec& crossing : crossings) {
    const auto gap_m = [&](size_t line) { return distance_to_line(roads.roads[line].spec.points, crossing.at); };
    const size_t nearest =
        *std::min_element(lines.begin(), lines.end(), [&](size_t a, size_t b) { return gap_m(a) < gap_m(b); });
    roads.roads[nearest].spec.crossings.push_back(crossing);
  }
}

/// Likewise.
void share_signs(const std::vector<size_t>& lines, NetworkRoads& roads) {
  for (const size_t line : lines) {
    std::erase_if(roads.roads[line].spec.law.signs, [&](const Sign& sign) {
      const auto gap_m = [&](size_t other) { return distance_to_line(roads.roads[other].spec.points, sign.at); };
      // Both of two roads that meet at its junction keep it.
      constexpr double as_near_m = 3;
      return !sign.is_mapped && std::any_of(lines.begin(), lines.end(),
                                            [&](size_t other) { return gap_m(other) + as_near_m < gap_m(line); });
    });
  }
}

}  // namespace

std::vector<IdleEdit> apply_edits(const Declared<NetworkSpec>& network, NetworkRoads& roads,
                                  std::vector<MovedRoad>& moved) {
  std::vector<IdleEdit> idle;
  if (network.spec.edits.empty()) return idle;
  LineNames names;
  size_t line_count = 0;
  for (const auto& road : roads.roads) names.add(road.id, road.spec.street, line_count++);
  for (const auto& line : roads.left_out) names.add(line.id, line.street, line_count++);

  std::vector<bool> is_skipped(line_count);
  for (const bool by_id : {false, true}) {
    for (const RoadEdit& edit : network.spec.edits) {
      std::string key = bare_name(road_id, edit.target);
      if (key.starts_with(network.name + "/")) key.erase(0, network.name.size() + 1);
      key = folded_case(key);
      if (names.by_id.contains(key) != by_id) continue;
      std::vector<size_t> lines = (by_id ? names.by_id : names.by_street)[key];
      const bool is_known = !lines.empty();
      // Nothing but to skip it can change a line that is left out.
      if (!edit.skips) std::erase_if(lines, [&](size_t line) { return line >= roads.roads.size(); });
      if (lines.empty() || (lines.size() > 1 && !edit.keys.points.empty())) {
        const bool is_hinted = !is_known && idle.size() < most_mistakes_hinted;
        idle.push_back({edit.target, edit.where, lines.size(), is_hinted ? did_you_mean(edit.target, names.all) : "",
                        is_known && lines.empty()});
        continue;
      }
      for (const size_t line : lines) {
        is_skipped[line] = edit.skips;
        if (line >= roads.roads.size()) continue;
        if (!edit.keys.points.empty()) moved.push_back({roads.roads[line].id, roads.roads[line].spec.points});
        edit.keys.lay_over(roads.roads[line].spec);
      }
      if (edit.keys.crossings && !edit.skips) share_crossings(*edit.keys.crossings, lines, roads);
      if (!edit.keys.signs.empty() && !edit.skips) share_signs(lines, roads);
    }
  }

  NetworkRoads kept;
  size_t line = 0;
  for (auto& road : roads.roads) {
    if (!is_skipped[line++]) kept.roads.push_back(std::move(road));
  }
  for (auto& left_out : roads.left_out) {
    if (!is_skipped[line++]) kept.left_out.push_back(std::move(left_out));
  }
  roads.roads = std::move(kept.roads);
  roads.left_out = std::move(kept.left_out);
  return idle;
}

}  // namespace bakewell
