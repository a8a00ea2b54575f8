#include "formats/geojson.h"

#include <fmt/format.h>

#include "tests/support/testing.h"

namespace bakewell {
namespace {

std::string point_feature(const std::string& id) {
  return fmt::format(R"({{"type": "Feature", "id": "{}", "geometry": {{"type": "Point", "coordinates": [1, 2]}}}})",
                     id);
}

Names ids_in_collection(const std::string& members) {
  Names ids;
  for (const GeoFeature& feature : read_geojson(R"({"type": "FeatureCollection", )" + members + "}"))
    ids.push_back(feature.id);
  return ids;
}

}  // namespace

TEST_CASE("A collection's features are those that a JSON parser finds, however its text is written") {
  const std::string a = point_feature("a");
  const std::string b = point_feature(R"(]}\")");
  CHECK(ids_in_collection(R"("features": [)" + a + ", " + b + "]") == Names{"a", "]}\""});
  CHECK(ids_in_collection(R"("features": [)" + b + R"(], "features": [)" + a + "]") == Names{"a"});
  CHECK(ids_in_collection("\"f\\u0065atures\": [" + a + "]") == Names{"a"});
  CHECK(ids_in_collection(R"("other": [)" + b + R"(], "features": [null, )" + a + "]") == Names{"", "a"});
}

TEST_CASE("A fault of syntax inside a feature is given with its line in the whole file") {
  const std::string text = "\"features\": [\n" + point_feature("a") + ",\n{\"type\" 1}]";
  CHECK(mentions(cause_of_refusal([&] { ids_in_collection(text); }), "line 3"));
}

}  // namespace bakewell
