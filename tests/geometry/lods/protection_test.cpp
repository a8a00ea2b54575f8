#include "geometry/lods/protection.h"

#include <algorithm>
#include "tests/support/testing.h"
#include "tools/sample/shapes.h"

namespace bakewell {

TEST_CASE("Protection is by node, by material, or by a bone with those under it") {
  const Model figure = make_figure(Figure::body);
  const auto share_under = [&](const std::string& pattern) {
    const std::vector<bool> flags = Protection::of(figure, {"skin"}, {pattern}).of_vertices(figure, figure.parts);
    return static_cast<double>(std::count(flags.begin(), flags.end(), true)) / static_cast<double>(flags.size());
  };
  CHECK(share_under(figure.nodes[figure.parts[0].node].name) == 1);
  CHECK(share_under("sk*") == 1);
  CHECK(share_under("finger_l") > 0);
  CHECK(share_under("forearm_l") > share_under("finger_l"));
  CHECK_NEAR(share_under("forearm_*"), 2 * share_under("forearm_l"), 1e-9);
  CHECK(Protection::of(figure, {"skin", "unworn"}, {"finger_*", "Finger_l", "unworn"}).unused_patterns ==
        Names{"Finger_l", "unworn"});
}

}  // namespace bakewell
