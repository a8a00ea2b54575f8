#include "manifest/baseline_file.h"

#include <fmt/format.h>
#include "core/encoding.h"
#include "core/groups.h"
#include "core/json.h"
#include "manifest/mistake.h"
#include "migrations/migrations.h"

namespace bakewell {
namespace {

BaselineEntry entry_from_json(const std::string& key, const Json& json) {
  const size_t space = std::min(key.find(' '), key.size());
  BaselineEntry entry{.rule = key.substr(0, space),
                      .asset = key.substr(std::min(space + 1, key.size())),
                      .names = json.value("names", Names{}),
                      .figures = json.value("figures", std::map<std::string, double>{}),
                      .evidence = json.value("evidence", ""),
                      .source = {json.value("source", ""), json.value("bytes", int64_t{0}), json.value("hash", "")},
                      .is_vague = json.value("vague", false)};
  if (json.contains("at")) entry.at = Vec2{json["at"].at(0), json["at"].at(1)};
  return entry;
}

Json entry_json(const BaselineEntry& entry) {
  Json json = Json::object();
  if (!entry.names.empty()) json["names"] = entry.names;
  if (!entry.figures.empty()) json["figures"] = entry.figures;
  if (entry.at) json["at"] = {round_to(entry.at->x, 1), round_to(entry.at->y, 1)};
  if (!entry.evidence.empty()) json["evidence"] = entry.evidence;
  if (!entry.source.path.empty())
    json.update({{"source", entry.source.path}, {"bytes", entry.source.bytes}, {"hash", entry.source.hash}});
  if (entry.is_vague) json["vague"] = true;
  return json;
}

}  // namespace

BaselineEntry BaselineEntry::of(const Finding& finding) {
  BaselineEntry entry{finding.rule,    path_to_utf8(finding.subject.asset.text()), {}, finding.figures, finding.at,
                      finding.evidence};
  for (const std::string& name : finding.names) entry.names.push_back(path_to_utf8(name));
  sort_unique(entry.names);
  return entry;
}

BaselineEntries read_baseline(const std::string& text, Findings& mistakes) {
  try {
    const Json document = migrated_baseline(parse_json_sorted(text));
    if (document.at("version") == baseline_version) {
      BaselineEntries entries;
      for (const auto& item : document.at("accepted").items()) {
        for (const Json& entry : item.value()) entries.push_back(entry_from_json(item.key(), entry));
      }
      return entries;
    }
  } catch (const Json::exception&) {
    // Reported below.
  }
  mistakes.push_back(file_mistake({baseline_file, 1}, "The baseline is damaged, or was written by a newer Bakewell.",
                                  "Mend any merge conflict in it, or delete it and run `bakewell baseline`."));
  return {};
}

std::string baseline_text(const BaselineEntries& entries) {
  std::map<std::string, Names> by_key;
  for (const BaselineEntry& entry : entries)
    by_key[entry.rule + " " + entry.asset].push_back(compact_json(entry_json(entry)));
  Names lines;
  for (auto& [key, texts] : by_key) {
    std::sort(texts.begin(), texts.end());
    lines.push_back(fmt::format("\n    {}: [{}]", json_quoted(key), joined(texts, ",")));
  }
  return fmt::format("{{\n  \"version\": {},\n  \"accepted\": {{{}\n  }}\n}}\n", baseline_version, joined(lines, ","));
}

}  // namespace bakewell
