#include <algorithm>

#include "core/nearest_point.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("The nearest point of a path is the first that a plain search finds") {
  Dice dice(1);
  for (const int count : {1, 16, 17, 33, 1000}) {
    std::vector<Vec2> path{{}};
    // On whole metres, so that many are equally near.
    const auto step_m = [&](int most) { return static_cast<double>(dice.below(2 * most + 1) - most); };
    while (static_cast<int>(path.size()) < count) path.push_back(path.back() + Vec2{step_m(1), step_m(1)});
    const NearestPoint nearest(path);
    for (int turn = 0; turn < 50; ++turn) {
      const Vec2 place{step_m(40), step_m(40)};
      const auto first = std::min_element(path.begin(), path.end(),
                                          [&](Vec2 a, Vec2 b) { return distance(a, place) < distance(b, place); });
      CHECK(nearest.index_for(place) == static_cast<size_t>(first - path.begin()));
    }
  }
}

}  // namespace bakewell
