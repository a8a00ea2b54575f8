#include "loading/schema.h"

#include "core/json.h"
#include "core/text.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

void add_bare_keys(const Json& schema, const std::string& path, Names& bare) {
  if (!schema.is_object()) return;
  const Json properties = schema.value("properties", Json::object());
  for (const auto& key : properties.items()) {
    if (key.value().value("description", "").empty() || key.value().size() < 2) bare.push_back(path + key.key());
    add_bare_keys(key.value(), path + key.key() + ".", bare);
  }
  for (const char* inner : {"items", "additionalProperties"}) add_bare_keys(schema.value(inner, Json()), path, bare);
  for (const Json& choice : schema.value("anyOf", Json::array())) add_bare_keys(choice, path, bare);
}

}  // namespace

TEST_CASE("The schema gives every key its help and its values") {
  Names bare;
  add_bare_keys(Json::parse(json_schema("")), "", bare);
  CHECK_NONE(bare);
}

TEST_CASE("The schema has each form of a key that takes several") {
  const Json manifest = Json::parse(json_schema("manifest"))["properties"];
  CHECK_FALSE(manifest.contains("conventions"));
  const Json lods = manifest["meshes"]["additionalProperties"]["properties"]["lods"]["anyOf"];
  REQUIRE(lods.size() == 3);
  CHECK(lods[0]["maximum"] == 16);
  CHECK(lods[1]["enum"][0] == "auto");
  CHECK(lods[2]["properties"].contains("match"));
  const Json convention = Json::parse(json_schema("rules"))["properties"]["conventions"]["items"]["properties"];
  CHECK(convention["size"]["anyOf"][0]["enum"][0] == "off");
  CHECK(convention["size"]["anyOf"][1]["maxItems"] == 2);
}

}  // namespace bakewell
