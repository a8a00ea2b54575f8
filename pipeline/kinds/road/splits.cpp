#include "kinds/road/splits.h"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

namespace bakewell {
namespace {

/// Refused roads that adjoin.
struct NetworkGap {
  Vec2 at;
  std::set<std::string> refused;
  std::set<std::string> built_neighbours;
};

NetworkGap gap_round(const World& world, const std::string& refused, const DrawnIntersections& drawn) {
  NetworkGap gap{.refused = {refused}};
  for (std::deque<std::string> waiting{refused}; !waiting.empty(); waiting.pop_front()) {
    for (const NamedIntersection& intersection : drawn(waiting.front())) {
      if (!intersection.is_at_grade()) continue;
      const std::string& other =
          intersection.first.road == waiting.front() ? intersection.second.road : intersection.first.road;
      if (world.find_road(other)) {
        gap.built_neighbours.insert(other);
        gap.at = intersection.at;
      } else if (gap.refused.insert(other).second) {
        waiting.push_back(other);
      }
    }
  }
  return gap;
}

/// Built roads that are connected, as far as they have been searched.
struct NetworkPart {
  size_t road_count = 0;
  double length_m = 0;
  Names streets;
  std::deque<std::string> waiting;
};

/// A breadth-first search from each of some roads. The shortest part always goes next, and two that touch become one.
class PartSearch {
 public:
  PartSearch(const World& world, const std::set<std::string>& starts) : world_(world), joined_(starts.size()) {
    for (const std::string& road : starts) {
      const int number = count_of(parts_);
      parts_[number].waiting.push_back(road);
      found_by_.emplace(road, number);
    }
  }

  /// All but the longest are then whole.
  std::vector<NetworkPart> run() && {
    while (const auto number = next_to_grow()) grow(*number);
    std::vector<NetworkPart> parts;
    parts.reserve(parts_.size());
    for (auto& entry : parts_) parts.push_back(std::move(entry.second));
    return parts;
  }

 private:
  std::optional<int> next_to_grow() const {
    std::optional<int> shortest;
    int growing = 0;
    double longest_whole_m = -1;
    for (const auto& [number, part] : parts_) {
      if (part.waiting.empty()) {
        longest_whole_m = std::max(longest_whole_m, part.length_m);
        continue;
      }
      ++growing;
      if (!shortest || part.length_m < parts_.at(*shortest).length_m) shortest = number;
    }
    const bool is_longest = growing == 1 && parts_.at(shortest.value()).length_m > longest_whole_m;
    return is_longest ? std::nullopt : shortest;
  }

  void grow(int number) {
    NetworkPart& part = parts_.at(number);
    const SettledRoad settled = world_.find_road(part.waiting.front()).value();
    part.waiting.pop_front();
    ++part.road_count;
    part.length_m += settled.road->plan.length_m();
    if (!settled.road->spec.street.empty()) part.streets.push_back(settled.road->spec.street);
    for (const NamedIntersection& intersection : *settled.intersections) {
      if (!intersection.is_at_grade()) continue;
      for (const std::string& road : {intersection.first.road, intersection.second.road}) {
        const auto [entry, is_new] = found_by_.try_emplace(road, number);
        if (is_new) parts_.at(joined_.leader(number)).waiting.push_back(road);
        join(joined_.leader(number), joined_.leader(entry->second));
      }
    }
  }

  void join(int a, int b) {
    if (a == b) return;
    joined_.join(a, b);
    NetworkPart& kept = parts_.at(std::min(a, b));
    const NetworkPart& other = parts_.at(std::max(a, b));
    kept.road_count += other.road_count;
    kept.length_m += other.length_m;
    append(kept.streets, other.streets);
    kept.waiting.insert(kept.waiting.end(), other.waiting.begin(), other.waiting.end());
    parts_.erase(std::max(a, b));
  }

  const World& world_;
  UnionFind joined_;
  std::map<int, NetworkPart> parts_;  ///< By their leaders.
  std::map<std::string, int> found_by_;
};

}  // namespace

std::optional<NetworkSplit> find_split(const World& world, const std::string& refused,
                                       const DrawnIntersections& drawn) {
  const NetworkGap gap = gap_round(world, refused, drawn);
  if (*gap.refused.begin() != refused) return std::nullopt;
  std::vector<NetworkPart> parts = PartSearch(world, gap.built_neighbours).run();
  if (parts.size() < 2) return std::nullopt;
  parts.erase(std::max_element(parts.begin(), parts.end(),
                               [](const NetworkPart& a, const NetworkPart& b) { return a.length_m < b.length_m; }));
  NetworkSplit split{gap.at};
  for (const NetworkPart& part : parts) {
    split.road_count += part.road_count;
    split.length_m += part.length_m;
    append(split.streets, part.streets);
  }
  sort_unique(split.streets);
  return split;
}

}  // namespace bakewell
