#include "kinds/landscape/carve_evidence.h"

#include "core/json.h"
#include "os/files.h"

namespace bakewell {
namespace {

constexpr const char* evidence_file = ".bakewell-carved.json";

}  // namespace

CarveEvidence load_carve_evidence(const ProjectSettings& project) {
  CarveEvidence evidence;
  const auto text = read_file(join_path(join_path(project.root, project.output), evidence_file));
  if (!text) return evidence;
  try {
    const Json document = parse_json(*text);
    for (const auto& tile : document.at("tiles").items()) {
      for (const auto& list : tile.value().items()) {
        std::vector<Vec3>& points = evidence[AssetId::from_text(tile.key())][list.key()];
        for (const Json& point : list.value()) points.push_back({point.at(0), point.at(1), point.at(2)});
      }
    }
  } catch (const Json::exception&) {
    return {};
  }
  return evidence;
}

HiddenFile file_of_carve_evidence(const CarveEvidence& evidence) {
  if (evidence.empty()) return {evidence_file};
  Json document{{"version", 1}};
  for (const auto& [tile, lists] : evidence) {
    for (const auto& [name, points] : lists) {
      for (const Vec3& point : points) document["tiles"][tile.text()][name].push_back(json_point(point));
    }
  }
  return {evidence_file, json_text(document)};
}

}  // namespace bakewell
