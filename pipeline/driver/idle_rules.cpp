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

void remark_on_idle_patterns(const AssetIds& ids, const std::string& entry, const Names& patterns,
                             std::vector<Remark>& remarks) {
  for (const std::string& pattern : patterns) {
    const Names alone{pattern};
    if (std::none_of(ids.begin(), ids.end(), [&](const AssetId& id) { return is_among(alone, id); }))
      remarks.push_back(
          {fmt::format("In {}, '{}' matches no asset. `bakewell graph` lists their ids.", entry, pattern), alone});
  }
}

void remark_on_renamed_assets(const Project& project, const std::string& entry, const Names& patterns,
                              std::vector<Remark>& remarks) {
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
  for (const ConventionEntry& entry : project.rules.conventions.entries()) {
    const std::string name = fmt::format("the convention at {}:{}", entry.where.file, entry.where.line);
    if (!entry.is_optional) remark_on_idle_patterns(candidates[&entry], name, entry.patterns, remarks);
    remark_on_renamed_assets(project, name, entry.patterns, remarks);
  }
  for (const auto& [id, check] : project.rules.checks) {
    const std::string name = fmt::format("the check at {}:{}", check.where.file, check.where.line);
    remark_on_idle_patterns(ids, name, check.patterns, remarks);
    remark_on_renamed_assets(project, name, check.patterns, remarks);
  }
  return remarks;
}

}  // namespace bakewell
