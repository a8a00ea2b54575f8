#include "engine/output_clash.h"
#include "loading/load_rules.h"
#include "tests/support/rule_check.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("output-clash offers --overwrite for a foreign file, never for a source, and cannot be turned off") {
  using Kind = OutputClash::Kind;
  const RuleCheck rule("output-clash");
  const Finding foreign = rule.finding(OutputClash{Kind::foreign_file, {}, "out/a.json"});
  CHECK(foreign.message == "It would write over out/a.json, which Bakewell did not write.");
  CHECK(mentions(foreign.fix, "--overwrite"));
  const Finding source = rule.finding(OutputClash{Kind::source, {}, "out/a.glb", "mesh/a"});
  CHECK(source.message == "It would write over out/a.glb, which is a source of mesh/a.");
  CHECK(!mentions(source.fix, "--overwrite"));

  Rules rules = default_rules();
  Findings mistakes;
  read_rules({{"r.yaml", "severities: {output-clash: off}\nwaivers: [{rule: output-clash, asset: '*', reason: x}]"}},
             rules, mistakes);
  CHECK(mistakes.size() == 2);
}

}  // namespace bakewell
