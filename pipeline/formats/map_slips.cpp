#include "formats/map_slips.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

namespace bakewell {
namespace {

using Points = std::vector<DrawnPoint>;
using Ways = std::vector<NetworkRoads::Entry>;

/// Turned round if need be. It must have an end there.
Points ending_at(Points points, Vec2 node) {
  if (points.back().at != node) std::reverse(points.begin(), points.end());
  return points;
}

class StubAbsorber {
 public:
  StubAbsorber(Ways& ways, const std::vector<size_t>& stubs) : ways_(ways) {
    for (const size_t stub : stubs) {
      for (const Vec2 end : ends_of(stub)) ways_at_[end];
    }
    for (size_t way = 0; way < ways.size(); ++way) {
      for (const Vec2 end : ends_of(way)) {
        if (const auto found = ways_at_.find(end); found != ways_at_.end()) found->second.push_back(way);
      }
    }
  }

  /// Returns the way that took it, if any carries it on.
  std::optional<size_t> absorb(size_t stub) {
    const auto taker = straightest_after(stub);
    if (!taker) return std::nullopt;
    const auto [way, node] = *taker;
    const Points added = ending_at(ways_[stub].spec.points, node);
    Points& points = ways_[way].spec.points;
    if (points.back().at == node) {
      points.insert(points.end(), added.rbegin() + 1, added.rend());
    } else {
      points.insert(points.begin(), added.begin(), added.end() - 1);
    }
    std::erase(ways_at_[node], stub);
    std::erase(ways_at_[node], way);
    std::erase(ways_at_[added.front().at], stub);
    ways_at_[added.front().at].push_back(way);
    return way;
  }

 private:
  std::array<Vec2, 2> ends_of(size_t way) const {
    return {ways_[way].spec.points.front().at, ways_[way].spec.points.back().at};
  }

  /// A way, and the node at which it meets the stub.
  std::optional<std::pair<size_t, Vec2>> straightest_after(size_t stub) {
    std::optional<std::pair<size_t, Vec2>> best;
    std::tuple<double, std::string> best_claim{0, ""};
    for (const Vec2 node : ends_of(stub)) {
      const Vec2 onward = ending_at(ways_[stub].spec.points, node).front().at - node;
      for (const size_t way : ways_at_[node]) {
        if (way == stub || ways_[way].is_railway != ways_[stub].is_railway || ways_[way].spec.closed ||
            ways_[way].spec.points.size() < 2)
          continue;
        const Points points = ending_at(ways_[way].spec.points, node);
        const Vec2 arriving = node - points[points.size() - 2].at;
        if (dot(arriving, onward) <= 0) continue;
        const std::tuple claim{dot(unit(arriving), unit(onward)), ways_[way].id};
        if (claim <= best_claim) continue;
        best_claim = claim;
        best = {way, node};
      }
    }
    return best;
  }

  Ways& ways_;
  std::map<Vec2, std::vector<size_t>> ways_at_;  ///< Those that end at each end of a stub.
};

}  // namespace

void drop_spikes(Points& points) {
  constexpr double longest_spike_m = 0.5;
  for (size_t i = 1; i + 1 < points.size(); ++i) {
    const Vec2 in = points[i].at - points[i - 1].at;
    const Vec2 out = points[i + 1].at - points[i].at;
    if (dot(in, out) < 0 && std::min(length(in), length(out)) < longest_spike_m)
      points.erase(points.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

void absorb_stubs(NetworkRoads& network, double least_length_m) {
  Ways& ways = network.roads;
  const auto length_m = [&](size_t way) { return drawn_length_m(ways[way].spec.points); };
  std::vector<size_t> stubs;
  for (size_t way = 0; way < ways.size(); ++way) {
    if (length_m(way) < least_length_m) stubs.push_back(way);
  }
  if (stubs.empty()) return;
  std::sort(stubs.begin(), stubs.end(), [&](size_t a, size_t b) { return ways[a].id < ways[b].id; });
  StubAbsorber absorber(ways, stubs);
  for (const size_t stub : stubs) {
    // It may have taken another stub by now.
    const auto taker = length_m(stub) < least_length_m ? absorber.absorb(stub) : std::nullopt;
    if (!taker) continue;
    RoadSpec& spec = ways[stub].spec;
    const Modes lets_through = road_modes.without(spec.law.flows[0].closed_to);
    if (lets_through != road_modes) ways[*taker].spec.law.barriers.push_back({spec.points.front().at, lets_through});
    const std::string cause = fmt::format("it is only {:.2f} m long, and {} is lengthened to take its place",
                                          length_m(stub), ways[*taker].id);
    network.left_out.push_back(
        {ways[stub].id, spec.points.front().at, cause, "", spec.street, ways[stub].line_in_file});
    spec.points.clear();
  }
  std::erase_if(ways, [](const NetworkRoads::Entry& way) { return way.spec.points.empty(); });
}

}  // namespace bakewell
