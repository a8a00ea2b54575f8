#include "manifest/baseline.h"
#include "tests/support/testing.h"

namespace bakewell {

namespace {

Finding misfit(const std::string& outfit, double gap_mm) {
  Finding finding{"outfit-skeleton", {IdKind("character")("ann")}, "Outfit '" + outfit + "' does not fit."};
  return finding.naming({outfit}).measuring("millimetres", gap_mm);
}

Baseline baseline_of(const std::string& text) {
  Findings mistakes;
  std::vector<BaselineClaim> claims;
  for (const BaselineEntry& entry : read_baseline(text, mistakes)) claims.push_back({entry});
  REQUIRE(mistakes.empty());
  return Baseline(claims);
}

std::string text_accepting(const Finding& finding) { return baseline_text({BaselineEntry::of(finding)}); }

bool accepts(const std::string& text, Finding finding) { return baseline_of(text).take(finding); }

}  // namespace

TEST_CASE("A baseline tells findings apart by whole names, and accepts none that has got worse") {
  const std::string text = text_accepting(misfit("red shirt", 20));
  CHECK(accepts(text, misfit("red shirt", 20)));
  CHECK(accepts(text, misfit("red shirt", 5)));
  CHECK(!accepts(text, misfit("red coat", 20)));

  Baseline baseline = baseline_of(text);
  Finding worse = misfit("red shirt", 21);
  CHECK(!baseline.take(worse));
  CHECK(worse.message.ends_with("It is worse than the baseline accepts: millimetres from 20 to 21."));
  Finding same = misfit("red shirt", 20);
  CHECK(baseline.take(same));
  CHECK(!baseline.take(same));
}

TEST_CASE("An entry is tied to the place and the evidence that it saw") {
  Finding finding = misfit("shirt", 20);
  finding.at = Vec2{100, 100};
  finding.evidence = "first";
  const std::string text = text_accepting(finding);
  finding.at = Vec2{120, 100};
  CHECK(accepts(text, finding));
  finding.at = Vec2{400, 100};
  CHECK(!accepts(text, finding));
  finding.at = Vec2{100, 100};
  finding.evidence = "second";
  CHECK(!accepts(text, finding));
}

TEST_CASE("A baseline of version 1 accepts all that it did, however a message is worded now") {
  const std::string text = R"({"version": 1, "accepted": {"outfit-skeleton character/ann red": 1}})";
  Finding reworded = misfit("red shirt", 99);
  reworded.message = "Other words.";
  CHECK(accepts(text, reworded));
  CHECK(!accepts(text, misfit("blue shirt", 1)));
  reworded.subject.asset = IdKind("character")("anne");
  CHECK(!accepts(text, reworded));
}

TEST_CASE("A baseline of version 2 keeps its names, counts and figures") {
  const std::string key = "\"outfit-skeleton character/ann 'Ann''s hat'\"";
  const std::string text = R"({"version": 2, "accepted": {)" + key + R"(: 2}, "figures": {)" + key +
                           R"(: [{"millimetres": 5}, {"millimetres": 20}]}})";
  CHECK(!accepts(text, misfit("Ann's hat", 21)));
  CHECK(!accepts(text, misfit("Ann's coat", 5)));
  Baseline baseline = baseline_of(text);
  std::vector<bool> answers;
  for (Finding finding : {misfit("Ann's hat", 5), misfit("Ann's hat", 20), misfit("Ann's hat", 5)})
    answers.push_back(baseline.take(finding));
  CHECK(answers == std::vector{true, true, false});
}

}  // namespace bakewell
