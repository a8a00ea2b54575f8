#include "project/schema.h"

#include <map>

#include "core/json.h"
#include "project/sections.h"

namespace bakewell {
namespace {

template <class Spec>
Json entry_schema(const Project& project) {
  Json properties = Json::object();
  Findings ignored;
  // Some keys are asked for only beside another.
  const YamlNode entry{.kind = YamlNode::Kind::map, .children = {{.key = "tiles"}}};
  Setting(&entry, {}, "", ignored).read_map([&](Settings& keys) {
    Spec spec;
    read_spec(keys, project, spec);
    for (const std::string& key : keys.known()) properties[key] = Json::object();
  });
  const std::map<std::string, Names> words{{"type", keys_of(project.rules.road_types)},
                                           {"shape", {"spline", "polyline"}},
                                           {"layout", Names(layout_names.begin(), layout_names.end())},
                                           {"root_yaw", {"strip", "keep"}},
                                           {"units", {"m", "cm"}},
                                           {"byte_order", {"little", "big"}},
                                           {"rows", {"down", "up"}},
                                           {"encoding", {"grey", "terrarium", "mapbox"}},
                                           {"heights", {"ignore", "pin"}}};
  for (const auto& [key, choices] : words) {
    // A project may add road types.
    if (properties.contains(key))
      properties[key] = {{"type", "string"}, {key == "type" ? "examples" : "enum", choices}};
  }
  return {{"type", "object"}, {"properties", properties}, {"additionalProperties", false}};
}

template <class Spec>
Json section_schema(const Project& project) {
  return {{"type", {"object", "null"}}, {"additionalProperties", entry_schema<Spec>(project)}};
}

}  // namespace

std::string manifest_schema() {
  const Project project;
  const Json sections{{"version", {{"const", 1}}},
                      {"landscapes", section_schema<LandscapeSpec>(project)},
                      {"tiles", section_schema<TileSpec>(project)},
                      {"roads", section_schema<RoadSpec>(project)},
                      {"networks", section_schema<NetworkSpec>(project)},
                      {"meshes", section_schema<MeshSpec>(project)},
                      {"characters", section_schema<CharacterSpec>(project)},
                      {"clips", section_schema<ClipSpec>(project)},
                      {"routes", section_schema<RouteSpec>(project)},
                      {"placements", section_schema<PlacementSpec>(project)},
                      {"bakes", section_schema<BakeSpec>(project)},
                      {"engine", entry_schema<EngineSpec>(project)}};
  return Json{{"$schema", "http://json-schema.org/draft-07/schema#"},
              {"title", "Bakewell manifest"},
              {"type", "object"},
              {"properties", sections},
              {"additionalProperties", false}}
             .dump(2) +
         "\n";
}

}  // namespace bakewell
