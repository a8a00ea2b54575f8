#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "geometry/traffic/link_law.h"

namespace bakewell {

/// A trail is as much of a vehicle's last links as the law cares about. Mostly that is just one, and the trail has that
/// link's number. Longer ones are the starts of banned runs, as in the Aho-Corasick automaton.
class Trails {
 public:
  Trails(const LinkLaw& law, TravelMode mode);

  int count() const { return link_count_ + count_of(longer_); }
  int last_link_of(int trail) const { return trail < link_count_ ? trail : longer_[trail - link_count_].back(); }
  /// Nothing if that link would complete a banned run.
  std::optional<int> after(int trail, int link) const;

 private:
  using Run = std::vector<int>;

  int link_count_;
  std::vector<Run> longer_;
  std::map<Run, int> numbers_;
  std::set<Run> banned_;
};

}  // namespace bakewell
