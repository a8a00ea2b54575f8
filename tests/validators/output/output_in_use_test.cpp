#include "engine/output_clash.h"
#include "tests/support/rule_check.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("output-in-use names the file, and says to close it") {
  const Finding finding = RuleCheck("output-in-use").finding(HeldOutput{{}, "out/meshes/a.glb"});
  CHECK(finding.message == "out/meshes/a.glb is out of date, as another program has it open.");
  CHECK(finding.fix.starts_with("Close it"));
}

}  // namespace bakewell
