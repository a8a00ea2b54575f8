#include "manifest/baseline.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

Finding misfit(const std::string& outfit, double gap_mm) {
  Finding finding{"outfit-skeleton", {IdKind("character")("ann")}, "Outfit '" + outfit + "' does not fit."};
  return finding.naming({outfit}).measuring("millimetres", gap_mm);
}

bool accepts(const std::string& text, Finding finding) {
  Findings mistakes;
  Baseline baseline = Baseline::read(text, mistakes);
  REQUIRE(mistakes.empty());
  return baseline.take(finding);
}

}  // namespace

TEST_CASE("A baseline tells findings apart by whole names, and accepts none that has got worse") {
  const std::string text = Baseline::text_accepting({misfit("red shirt", 20)});
  CHECK(accepts(text, misfit("red shirt", 20)));
  CHECK(accepts(text, misfit("red shirt", 5)));
  CHECK(!accepts(text, misfit("red coat", 20)));

  Findings mistakes;
  Baseline baseline = Baseline::read(text, mistakes);
  Finding worse = misfit("red shirt", 21);
  CHECK(!baseline.take(worse));
  CHECK(worse.message.ends_with("It is worse than the baseline accepts: millimetres from 20 to 21."));
  Finding same = misfit("red shirt", 20);
  CHECK(baseline.take(same));
  CHECK(!baseline.take(same));
}

TEST_CASE("A baseline of version 1 accepts all that it did") {
  const std::string text = R"({"version": 1, "accepted": {"outfit-skeleton character/ann red": 1}})";
  CHECK(accepts(text, misfit("red shirt", 99)));
  CHECK(!accepts(text, misfit("blue shirt", 1)));
}

}  // namespace bakewell
