#include "assets/memory_cost.h"
#include "tests/support/rule_check.h"

namespace bakewell {

TEST_CASE("memory-budget says by how much a map is over, and on what") {
  constexpr int64_t megabyte = 1 << 20;
  const MemoryCost cost{.bytes = 3 * megabyte, .parts = {{{}, "b.png", {2 * megabyte}}, {{}, "a.glb", {megabyte}}}};
  CHECK(RuleCheck("memory-budget").passes(cost));
  CHECK(RuleCheck::with_convention("memory-budget", "memory: 3M").passes(cost));
  const Finding finding = RuleCheck::with_convention("memory-budget", "memory: 2.5 MB").finding(cost);
  CHECK(mentions(finding.message,
                 "about 3 MB, which is 512 KB over the budget of 2.5 MB. The most goes on b.png (2 MB) and"));
  CHECK(finding.figures.at("megabytes") == 3);
  const auto concerns = entry_of("memory-budget").concerns_file;
  CHECK((concerns(finding, "a.glb") && concerns(finding, "b.png.meta") && !concerns(finding, "c.png")));
}

}  // namespace bakewell
