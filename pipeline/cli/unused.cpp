#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "cli/commands.h"
#include "core/json.h"
#include "driver/references.h"
#include "os/files.h"
#include "sources/content_files.h"

namespace bakewell {
namespace {

struct UnusedFile {
  const ReferenceNode* node = nullptr;
  int64_t bytes = 0;
};

/// The largest first.
std::vector<UnusedFile> with_sizes(const ProjectSettings& project, const std::vector<const ReferenceNode*>& nodes) {
  std::vector<UnusedFile> files;
  for (const ReferenceNode* node : nodes) {
    if (!is_ignored(project, node->file))
      files.push_back({node, stamp_of(join_path(project.root, node->file)).value_or(FileStamp{}).size});
  }
  std::sort(files.begin(), files.end(), [](const UnusedFile& a, const UnusedFile& b) {
    return std::tie(b.bytes, a.node->file) < std::tie(a.bytes, b.node->file);
  });
  return files;
}

Names doubts_on(const References::Unused& unused, int run_time_loads) {
  Names remarks;
  if (unused.doubtful_count > 0)
    remarks.push_back(fmt::format("It cannot be told whether {} are used, as these were not read: {}.",
                                  counted(unused.doubtful_count, "other file"), listed(unused.unread_files, 5)));
  if (run_time_loads > 0)
    remarks.push_back(fmt::format(
        "Scripts load {} that they make as they run. Files under any folder that a script names count as used.",
        counted(run_time_loads, "path")));
  return remarks;
}

}  // namespace

ExitStatus unused_command(const Options& options) {
  Options adjusted = options;
  adjusted.can_keep_graph = true;
  return answer(adjusted, Goal::check, {}, [&](Session& session) {
    const References references(session.build);
    if (references.graph().nodes.empty())
      throw UsageError("`unused` needs a game under `unreal`, `unity` or `godot`. `bakewell init` declares one");
    const References::Unused unused = references.unused();
    const std::vector<UnusedFile> files = with_sizes(session.build.settings, unused.nodes);
    const Names remarks = doubts_on(unused, references.graph().run_time_loads);
    Json items = Json::array();
    std::string lines;
    int64_t total_bytes = 0;
    for (const auto& [node, bytes] : files) {
      items.push_back({{"asset", node->id.text()}, {"file", node->file}, {"bytes", bytes}});
      lines += fmt::format("{:>10}  {}\n", size_text(bytes), printable(node->file));
      total_bytes += bytes;
    }
    if (options.json()) return json_text({{"version", 1}, {"unused", items}, {"remarks", remarks}});
    lines +=
        fmt::format("Nothing in the game leads to {}, of {}.\n", counted(files.size(), "file"), size_text(total_bytes));
    for (const std::string& remark : remarks) lines += printable(remark) + "\n";
    return lines;
  });
}

}  // namespace bakewell
