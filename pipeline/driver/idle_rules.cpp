#include "driver/idle_rules.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/groups.h"
#include "loading/file_lists.h"
#include "os/listing.h"

namespace bakewell {
namespace {

/// `key` is the name of both a key of pipeline.yaml and its usual folder.
void remark_on_unread_files(const Project& project, const std::string& key, std::vector<Remark>& remarks) {
  Names unread = glob_files(project.root, key + "/**");
  std::erase_if(unread, [&](const std::string& path) {
    return !name_matches("*.y*ml*", lower_case(file_name_of(path))) || contains(project.rules_files, path) ||
           contains(project.manifest_files, path);
  });
  if (key == "rules" && !project.rules_files.empty()) append(unread, find_stray_rules(project));
  sort_unique(unread);
  if (!unread.empty())
    remarks.push_back(
        {"These are not read, as `" + key + "` in pipeline.yaml does not match them: " + listed(unread, 5) + "."});
}

void remark_on_patterns(const Project& project, const AssetIds& ids, const std::string& entry, const Names& patterns,
                        std::vector<Remark>& remarks) {
  for (const std::string& pattern : patterns) {
    const Names alone{pattern};
    if (std::none_of(ids.begin(), ids.end(), [&](const AssetId& id) { return is_among(alone, id); }))
      remarks.push_back(
          {fmt::format("In {}, '{}' matches no asset. `bakewell graph` lists their ids.", entry, pattern), alone});
  }
  for (const auto& [by_wildcard, by_name] : project.renamed_assets) {
    if (is_among(patterns, by_wildcard) && !is_among(patterns, by_name))
      remarks.push_back({fmt::format("{} is outside {}, as it is declared by name. Call it '{}' to keep it in.",
                                     by_name.text(), entry, by_wildcard.name())});
  }
}

}  // namespace

std::vector<Remark> remarks_on_idle_rules(const Build& build) {
  const Project& project = build.project();
  std::vector<Remark> remarks;
  for (const char* key : {"manifests", "rules"}) {
    if (!project.manifest_files.empty()) remark_on_unread_files(project, key, remarks);
  }
  if (!project.blank_files.empty())
    remarks.push_back({"These hold nothing but comments: " + listed(project.blank_files, 5) + "."});
  if (project.rules.conventions.entries().empty() && project.rules.checks.empty()) return remarks;
  const AssetIds ids = keys_of(build.assets());
  std::map<const ConventionEntry*, AssetIds> candidates;
  for (const AssetId& id : ids) {
    for (const ConventionEntry* entry : project.rules.conventions.candidates_for(id)) candidates[entry].push_back(id);
  }
  const auto remark_on = [&](const char* noun, const Location& where, const Names& patterns, const AssetIds& among) {
    remark_on_patterns(project, among, fmt::format("the {} at {}:{}", noun, where.file, where.line), patterns, remarks);
  };
  for (const ConventionEntry& entry : project.rules.conventions.entries())
    remark_on("convention", entry.where, entry.patterns, candidates[&entry]);
  for (const auto& [id, check] : project.rules.checks) remark_on("check", check.where, check.patterns, ids);
  return remarks;
}

}  // namespace bakewell
