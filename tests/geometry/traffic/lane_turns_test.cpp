#include "geometry/traffic/lane_turns.h"

#include <array>
#include <set>

#include "tests/support/testing.h"

namespace bakewell {
namespace {

using LaneTurns = std::vector<LaneTurn>;

/// Each has a link and a road of its own. 0° is east, and the angle grows to the right.
HubWay hub_way(int number, int lane_count, double heading_deg, int rank = 1) {
  return {2 * number, number, lane_count, rank, true, turned({1, 0}, radians(heading_deg))};
}

}  // namespace

TEST_CASE("Arrows say which lanes turn") {
  HubWay in = hub_way(0, 3, 0);
  in.arrows = {{.ahead = true}, {.left = true}, {.left = true}};
  CHECK(plan_turns({in}, {hub_way(1, 1, 0), hub_way(2, 2, -90)}, true) ==
        LaneTurns{{0, 0, 0, 0}, {0, 1, 1, 0}, {0, 1, 2, 1}});
}

TEST_CASE("At a fork with no arrow ahead, each branch has the lanes that point to its side") {
  HubWay in = hub_way(0, 3, 0);
  in.arrows = {{.right = true}, {.right = true}, {.left = true}};
  CHECK(plan_turns({in}, {hub_way(1, 1, -10), hub_way(2, 2, 15, 2)}, true) ==
        LaneTurns{{0, 0, 2, 0}, {0, 1, 0, 0}, {0, 1, 1, 1}});
}

TEST_CASE("A banned turn is not made, even where nothing else leads that way") {
  const auto is_lawful = [](int /*from*/, int to) { return to != 4; };
  CHECK(plan_turns({hub_way(0, 1, 0)}, {hub_way(1, 1, 0), hub_way(2, 1, -90)}, true, is_lawful) ==
        LaneTurns{{0, 0, 0, 0}});
}

TEST_CASE("A slip road leaves from the lane on its own side, and joins it") {
  const LaneTurns through{{0, 0, 0, 0}, {0, 0, 1, 1}, {0, 0, 2, 2}};
  const auto with = [&](LaneTurn turn) {
    LaneTurns turns = through;
    turns.push_back(turn);
    return turns;
  };
  const HubWay in = hub_way(0, 3, 0);
  const HubWay out = hub_way(1, 3, 0);
  CHECK(plan_turns({in}, {out, hub_way(2, 1, -4, 2)}, false) == with({0, 1, 0, 0}));
  CHECK(plan_turns({in}, {out, hub_way(2, 1, -4, 2)}, true) == with({0, 1, 2, 0}));
  CHECK(plan_turns({in, hub_way(2, 1, 4, 2)}, {out}, false) == with({1, 0, 0, 0}));
  CHECK(plan_turns({in, hub_way(2, 1, -4, 2)}, {out}, false) == with({1, 0, 0, 2}));
}

TEST_CASE("At a T each of two lanes turns to its own side") {
  CHECK(plan_turns({hub_way(0, 2, 0)}, {hub_way(1, 1, -90), hub_way(2, 1, 90)}, false) ==
        LaneTurns{{0, 0, 0, 0}, {0, 1, 1, 0}});
}

TEST_CASE("There is no hairpin round an island, unless it is the only way") {
  const HubWay back = hub_way(1, 1, 160);
  CHECK(plan_turns({hub_way(0, 1, 0), hub_way(2, 1, 170)}, {back, hub_way(3, 1, -10)}, false) ==
        LaneTurns{{0, 1, 0, 0}, {1, 0, 0, 0}});
  CHECK(plan_turns({hub_way(0, 1, 0)}, {back}, false).size() == 1);
}

TEST_CASE("At any hub every lane has a way out and a way in") {
  for (unsigned seed = 0; seed < 200; ++seed) {
    Dice dice(seed);
    std::array<std::vector<HubWay>, 2> ways;
    for (int number = 0; number < 2 + static_cast<int>(seed % 6); ++number)
      ways[number % 2].push_back(hub_way(number, 1 + static_cast<int>(dice.below(4)), dice.between(0, 360)));
    std::array<std::set<std::pair<int, int>>, 2> served;
    for (const LaneTurn& turn : plan_turns(ways[0], ways[1], seed % 2 == 0)) {
      served[0].emplace(turn.from, turn.from_lane);
      served[1].emplace(turn.to, turn.to_lane);
    }
    for (const size_t side : {0U, 1U}) {
      int lane_count = 0;
      for (const HubWay& way : ways[side]) lane_count += way.lane_count;
      CHECK(count_of(served[side]) == lane_count);
    }
  }
}

}  // namespace bakewell
