#include "loading/schema.h"

#include <map>

#include "core/groups.h"
#include "core/json.h"
#include "loading/built_in_rules.h"
#include "loading/load_project.h"
#include "loading/load_rules.h"

namespace bakewell {
namespace {

/// By a key's name, with as many of the keys above it as tell it from its namesakes.
using KeyHelp = std::map<std::string, std::string>;

KeyHelp read_key_help() {
  Findings ignored;
  KeyHelp help;
  for (const YamlNode& entry : parse_yaml("", key_help, ignored).children) help[entry.key] = entry.text;
  return help;
}

std::string help_for(const KeyHelp& help, std::string path) {
  while (!help.contains(path) && path.find('.') != std::string::npos) path.erase(0, path.find('.') + 1);
  return help.contains(path) ? help.at(path) : "";
}

Json word_schema(const ValueForm& form) {
  if (form.words_are_examples) return {{"type", "string"}, {"examples", form.words}};
  if (!contains(form.words, "off")) return {{"type", "string"}, {"enum", form.words}};
  // Some parsers read `off` as false.
  Json words = form.words;
  words.push_back(false);
  return {{"enum", words}};
}

Json number_schema(const ValueForm& form, Range range) {
  if (range.least == range.most) return {{"const", static_cast<int>(range.least)}};
  return {{"type", form.takes_fractions ? "number" : "integer"}, {"minimum", range.least}, {"maximum", range.most}};
}

Json schema_of(const ValueForm& form, const KeyHelp& help, const std::string& path) {
  Json choices = Json::array();
  if (form.numbers) choices.push_back(number_schema(form, *form.numbers));
  if (form.takes_text) choices.push_back({{"type", {"string", "number"}}});
  if (form.takes_flag) choices.push_back({{"type", "boolean"}});
  if (!form.words.empty()) choices.push_back(word_schema(form));
  for (const ValueForm& item : form.item) {
    choices.push_back({{"type", {"array", "null"}}, {"items", schema_of(item, help, path)}});
    if (!form.list_length) continue;
    choices.back()["minItems"] = static_cast<int>(form.list_length->least);
    choices.back()["maxItems"] = static_cast<int>(form.list_length->most);
  }
  if (form.takes_map) {
    Json map{{"type", {"object", "null"}}};
    for (const ValueForm& key : form.keys) map["properties"][key.key] = schema_of(key, help, path + "." + key.key);
    map["additionalProperties"] = form.entry.empty() ? Json(false) : schema_of(form.entry.front(), help, path);
    choices.push_back(map);
  }
  Json schema = choices.size() == 1 ? choices.front() : choices.empty() ? Json::object() : Json{{"anyOf", choices}};
  if (!form.key.empty()) schema["description"] = form.help.empty() ? help_for(help, path) : form.help;
  return schema;
}

}  // namespace

std::string json_schema(const std::string& of_what) {
  const ValueForm form = Settings::form_of([&](Settings& keys) {
    Project scratch = empty_project("", "");
    if (of_what != "rules") read_manifest_keys(keys, scratch);
    if (of_what != "manifest") read_rules_keys(keys, scratch.rules);
  });
  Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
              {"title", "Bakewell " + (of_what.empty() ? "manifest or rules" : of_what)}};
  schema.update(schema_of(form, read_key_help(), ""));
  schema["type"] = "object";
  return schema.dump(2) + "\n";
}

}  // namespace bakewell
