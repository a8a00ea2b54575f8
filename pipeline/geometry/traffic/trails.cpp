#include "geometry/traffic/trails.h"

namespace bakewell {

Trails::Trails(const LinkLaw& law, TravelMode mode) : link_count_(count_of(law.map.links)) {
  for (const Run& run : law.banned_runs(mode)) {
    banned_.insert(run);
    for (auto end = run.begin() + 2; end != run.end(); ++end) {
      if (numbers_.emplace(Run(run.begin(), end), count()).second) longer_.emplace_back(run.begin(), end);
    }
  }
}

std::optional<int> Trails::after(int trail, int link) const {
  if (banned_.empty()) return link;
  Run run = trail < link_count_ ? Run{trail} : longer_[trail - link_count_];
  run.push_back(link);
  std::optional<int> longest;
  for (; run.size() > 1; run.erase(run.begin())) {
    if (banned_.contains(run)) return std::nullopt;
    if (const auto found = numbers_.find(run); !longest && found != numbers_.end()) longest = found->second;
  }
  return longest.value_or(link);
}

}  // namespace bakewell
