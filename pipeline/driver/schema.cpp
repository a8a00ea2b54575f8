#include "driver/schema.h"

#include "assets/asset_kind.h"
#include "core/json.h"
#include "driver/load_project.h"

namespace bakewell {
namespace {

Json entry_schema(const Section& section, const Project& project) {
  Json properties = Json::object();
  for (const auto& [key, choices] : Settings::list([&](Settings& keys) { section.list_keys(keys, project); })) {
    properties[key] = Json::object();
    if (!choices.words.empty())
      properties[key] = {{"type", "string"}, {choices.are_examples ? "examples" : "enum", choices.words}};
  }
  return {{"type", "object"}, {"properties", properties}, {"additionalProperties", false}};
}

}  // namespace

std::string manifest_schema() {
  const Project project = empty_project("", "");
  Json sections{{"version", {{"const", 1}}}};
  for (const Section& section : all_sections()) {
    const Json entry = entry_schema(section, project);
    sections[section.key] =
        section.has_names ? Json{{"type", {"object", "null"}}, {"additionalProperties", entry}} : entry;
  }
  return Json{{"$schema", "http://json-schema.org/draft-07/schema#"},
              {"title", "Bakewell manifest"},
              {"type", "object"},
              {"properties", sections},
              {"additionalProperties", false}}
             .dump(2) +
         "\n";
}

}  // namespace bakewell
