#include "kinds/package/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("actor-orphan names the map, what it left and where") {
  OrphanedActors group{"/Game/Town", "", {"Content/__ExternalActors__/Town/A/BC/D.uasset"}, {"Lamp"}};
  CHECK(RuleCheck("actor-orphan").message(group) ==
        "The map /Game/Town is gone, and has left 1 file of external actors and objects. Among them: Lamp. They are "
        "under "
        "Content/__ExternalActors__/Town.");
  group.renamed_to = "/Game/City";
  CHECK(mentions(RuleCheck("actor-orphan").message(group), "was renamed to /Game/City"));
}

}  // namespace bakewell
