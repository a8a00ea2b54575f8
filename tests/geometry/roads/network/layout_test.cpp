#include "geometry/roads/network/layout.h"

#include "tests/support/small_network.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A road that runs inside a more important one is refused, and one beside it is not") {
  const auto refusals_at = [](double offset_m) {
    return SmallNetwork({{"copy", polyline("lane", {{20, offset_m}, {180, offset_m}})},
                         {"main", polyline("street", {{0, 0}, {200, 0}})}})
        .refusals;
  };
  const auto refusals = refusals_at(0.5);
  REQUIRE(keys_of(refusals) == Names{"copy"});
  const auto& duplicate = std::get<refused::Duplicate>(refusals.at("copy").cause);
  CHECK(duplicate.other_road == "main");
  CHECK_NEAR(duplicate.shared_m, 160, 5);
  CHECK(refusals_at(7).empty());
}

TEST_CASE("Only the stations round a junction are in a patch") {
  const SmallNetwork town(
      {{"main", polyline("street", {{0, 0}, {200, 0}})}, {"side", polyline("lane", {{100, 80}, {100, 0}})}});
  CHECK(town.network.role(town.station_near("main", {100, 0})).in_patch);
  CHECK(!town.network.role(town.station_near("main", {50, 0})).in_patch);
  CHECK(!town.network.role(town.station_near("side", {100, 50})).in_cluster);
}

}  // namespace bakewell
