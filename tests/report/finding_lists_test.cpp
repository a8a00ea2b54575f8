#include "report/finding_lists.h"

#include "tests/support/testing.h"

namespace bakewell {
namespace {

Finding finding_in(const std::string& rule, const std::string& source, Severity severity = Severity::error) {
  return {.rule = rule,
          .subject = {AssetId::from_text("mesh/" + source), {"m.yaml", 1}},
          .message = "Bad.",
          .severity = severity,
          .source = source};
}

}  // namespace

TEST_CASE("One error comes before any number of warnings") {
  const Findings findings{finding_in("a", "x/1", Severity::warning), finding_in("a", "x/2", Severity::warning),
                          finding_in("b", "y/z/1"), finding_in("b", "top", Severity::note)};
  CHECK(tally_by_rule(findings)[0].text() == "1 error, 1 note");
  const std::vector<Tally> folders = tally_by_folder(findings);
  REQUIRE(folders.size() == 3);
  CHECK(Names{folders[0].name, folders[1].name, folders[2].name} == Names{"y/z", "x", "."});
}

TEST_CASE("A filter wants both a rule and a folder, and takes the folders below") {
  const Finding finding = finding_in("mesh-uv", "props/cups/a.fbx");
  CHECK(FindingFilter{{"other", "mesh-*"}, {"props"}}.lets_through(finding));
  CHECK_FALSE(FindingFilter{{"mesh-uv"}, {"prop"}}.lets_through(finding));
  CHECK_FALSE(FindingFilter{{"mesh"}, {}}.lets_through(finding));
}

TEST_CASE("Only many findings of one cause are folded") {
  Findings findings(3, finding_in("tile-missing", "a"));
  CHECK(with_shared_causes_folded(findings).size() == 3);
  findings.resize(10, findings[0]);
  findings.resize(20, finding_in("mesh-uv", "a"));
  const Findings folded = with_shared_causes_folded(findings);
  REQUIRE(folded.size() == 11);
  CHECK(mentions(folded[0].message, "Bad. That is one of 10."));
}

TEST_CASE("Findings that name one thing to mend are folded, wherever they are") {
  Findings findings;
  for (int number = 0; number < 10; ++number) {
    Finding& finding =
        findings.emplace_back(finding_in("outfit-skeleton", "a")).caused_by(number < 7 ? "shirt" : "hat");
    finding.subject = {IdKind("character")(std::to_string(number)), {"people.yaml", number}};
  }
  const Findings folded = with_shared_causes_folded(findings);
  REQUIRE(folded.size() == 4);
  CHECK(mentions(folded[0].message, "It is so for 7 characters."));
  CHECK(folded[0].others.size() == 6);
}

}  // namespace bakewell
