#include <fmt/format.h>

#include "cli/commands.h"
#include "core/json.h"
#include "driver/load_project.h"
#include "kinds/landscape/orphans.h"
#include "os/console.h"
#include "os/files.h"

namespace bakewell {
namespace {

// Not inside .bakewell/, which users are told that they may always delete.
constexpr const char* quarantine_folder = ".bakewell-quarantine";

struct Moves {
  Names done;
  Names blocked;
};

/// Never over another file, so that nothing is lost.
void move_if_free(const std::string& from, const std::string& to, const std::string& path, Moves& moves) {
  if (!stays_inside(path) || stamp_of(to)) return moves.blocked.push_back(path);
  move_file(from, to);
  moves.done.push_back(path);
}

}  // namespace

ExitStatus prune_command(const Options& options) {
  Findings mistakes;
  const Project project = load_project(find_project_root(options.folder), mistakes);
  if (!mistakes.empty()) return report_mistakes(options, project.root, mistakes);
  const std::string quarantine = join_path(project.root, quarantine_folder);
  Names orphans;
  Names entries;
  for (const OrphanGroup& group : find_orphans(project)) {
    if (group.subject.where.line > 0)
      entries.push_back(fmt::format("{}:{}", group.subject.where.file, group.subject.where.line));
    for (const auto& tile : group.tiles) {
      if (!tile.in_use && stamp_of(join_path(project.root, tile.path))) orphans.push_back(tile.path);
    }
  }
  Moves moves;
  for (const std::string& path : options.apply ? orphans : Names{})
    move_if_free(join_path(project.root, path), join_path(quarantine, path), path, moves);
  for (const std::string& path : options.restore ? glob_files(quarantine, "**") : Names{}) {
    move_if_free(join_path(quarantine, path), join_path(project.root, path), path, moves);
    remove_empty_folders(project.root, join_path(quarantine_folder, folder_of(path)));
  }
  std::string text;
  for (const std::string& path : options.apply || options.restore ? moves.done : orphans)
    text += printable(path) + "\n";
  if (options.restore) {
    text += fmt::format("Restored {}.\n", counted(moves.done.size(), "file"));
  } else if (options.apply) {
    text += fmt::format("Moved {} to {}. `bakewell prune --restore` brings them back.\n",
                        counted(moves.done.size(), "file"), quarantine_folder);
  } else {
    text += fmt::format("{}.{}\n", counted(orphans.size(), "orphaned tile"),
                        orphans.empty() ? "" : " `bakewell prune --apply` quarantines them.");
  }
  if (!entries.empty() && !options.restore)
    text += printable("Remove the `tiles:` entries that have no parent yourself, from " + listed(entries) + ".") + "\n";
  if (!moves.blocked.empty())
    text += printable("Left alone, as they are outside the project or another file is in the way: " +
                      listed(moves.blocked) + ".") +
            "\n";
  print(options.json()
            ? json_text({{"version", 1}, {"orphans", orphans}, {"moved", moves.done}, {"blocked", moves.blocked}})
            : text);
  return moves.blocked.empty() ? exit_clean : exit_content_errors;
}

}  // namespace bakewell
