#include <fmt/format.h>

#include "core/paths.h"
#include "diagnostics/rule.h"
#include "kinds/package/facts.h"
#include "kinds/package/spec.h"

namespace bakewell::actor_orphan {

void check(const OrphanedActors& group, RuleContext& context) {
  const std::string fate = group.renamed_to.empty() ? "is gone" : "was renamed to " + group.renamed_to;
  std::string message = fmt::format("The map {} {}, and has left {} of external actors and objects", group.map, fate,
                                    counted(group.paths.size(), "file"));
  if (group.proxy_count > 0) message += fmt::format(", {} of them for streaming proxies", group.proxy_count);
  message += ".";
  if (!group.labels.empty()) message += " Among them: " + listed(group.labels, 6) + ".";
  Names folders;
  for (const std::string& path : group.paths) folders.push_back(folder_of(folder_of(folder_of(path))));
  sort_unique(folders);
  message += " They are under " + listed(folders) + ".";
  const std::string fix = fmt::format(
      "If the map is wanted, restore its file or add it to version control. If not, run `bakewell prune --apply {}`, "
      "as "
      "the editor does not show them.",
      shell_word(group.map));
  context.report(message, {}, fix).measuring("files", count_of(group.paths));
}

bool concerns_file(const Finding& finding, const std::string& file) {
  return are_of_one_map(file, finding.subject.where.file);
}

const Rule rule(
    {.id = "actor-orphan",
     .severity = Severity::error,
     .finds = "External actors and objects of an Unreal map that is not there.",
     .harm = "Either the map is lost, or they are litter that a new map of that name will take for its own.",
     .fix = "Restore the map, or run `bakewell prune --apply` with its name.",
     .withdraws_asset = false,
     .topic = RuleEntry::Topic::absent_file,
     .concerns_file = concerns_file},
    check);

}  // namespace bakewell::actor_orphan
