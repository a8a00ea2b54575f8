#include "loading/load_rules.h"

#include "tests/support/testing.h"

namespace bakewell {
namespace {

std::string first_mistake(const std::string& text) {
  Rules rules = default_rules();
  Findings mistakes;
  read_rules({{"r.yaml", text}}, rules, mistakes);
  return mistakes.empty() ? "" : mistakes.front().message;
}

}  // namespace

TEST_CASE("Later conventions override earlier ones key by key, and `off` lifts one") {
  Rules rules = default_rules();
  Findings mistakes;
  read_rules({{"a.yaml", "conventions:\n- {for: mesh/**, triangles: 100, lods: 3, severity: warning, reason: why}\n"},
              {"b.yaml",
               "conventions:\n- {for: [mesh/big/**, mesh/tower], triangles: 900, materials: 1}\n"
               "- {for: mesh/big/flat, lods: off}\n- {for: mesh/old/*, severity: note}\n"}},
             rules, mistakes);
  REQUIRE(mistakes.empty());
  const auto find = [&](const char* id, const char* key) {
    return rules.conventions.in_force(AssetId::from_text(id), key).value_or(Convention{{"none"}});
  };
  CHECK(find("mesh/cup", "triangles").numbers == std::vector{100.0});
  CHECK(find("mesh/big/a/b", "triangles").numbers == std::vector{900.0});
  CHECK(find("mesh/tower", "triangles").where.file == "b.yaml");
  CHECK(find("mesh/tower", "triangles").severity == Severity::warning);
  CHECK(find("mesh/tower", "triangles").reason == "why");
  CHECK(find("mesh/tower", "materials").severity == Severity::error);
  CHECK(find("mesh/tower", "lods").where.file == "a.yaml");
  CHECK(find("mesh/big/flat", "lods").where.file == "none");
  CHECK(find("mesh/old/cup", "lods").severity == Severity::note);
  CHECK(find("texture/cup", "lods").where.file == "none");
}

TEST_CASE("A convention or a check that could never work is a mistake") {
  CHECK(first_mistake("conventions: [{for: meshes/**, lods: 2}]") ==
        "'meshes/**' can match no asset's id. Did you mean 'mesh'?");
  CHECK(mentions(first_mistake("conventions: [{for: mesh/**, name: 'SM_[A-Z'}]"), "not a regular expression"));
  CHECK(mentions(first_mistake("conventions: [{for: mesh/**, size: [20, 1]}]"), "must rise"));
  CHECK(mentions(first_mistake("conventions: [{for: mesh/**, triangle: 5}]"), "Did you mean 'triangles'?"));
  CHECK(mentions(first_mistake("checks: {mesh-uv: {for: mesh/**, run: [a]}}"), "Bakewell's own"));
  CHECK(mentions(first_mistake("checks: {mine: {for: mesh/**, run: python3 a.py}}"), "takes a list"));
  CHECK(mentions(first_mistake("checks: {mine: {for: mesh/**, run: [a]}}\nseverities: {mien: off}"), "'mine'?"));
}

TEST_CASE("A waiver may be of a check that a later file declares") {
  Rules rules = default_rules();
  Findings mistakes;
  read_rules({{"a.yaml", "waivers: [{rule: mine, asset: '*', reason: x}]"},
              {"b.yaml", "checks: {mine: {for: mesh/**, run: [a]}}"}},
             rules, mistakes);
  CHECK(mistakes.empty());
  CHECK(rules.checks.at("mine").run == Names{"a"});
}

}  // namespace bakewell
