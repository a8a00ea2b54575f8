#include <fmt/format.h>
#include "cli/commands.h"
#include "core/json.h"
#include "engine/publisher.h"
#include "kinds/landscape/orphans.h"
#include "os/console.h"
#include "os/files.h"
#include "os/listing.h"
#include "os/real_files.h"

namespace bakewell {
namespace {

struct Pruning {
  Names orphans;
  Names entries;  ///< The lines of `tiles:` entries that have no parent.
  Names unread;   ///< What could not be looked into, and so may hold or use tiles.
  Names moved;
  Names blocked;
};

/// Never over another file, so that nothing is lost.
void move_if_free(const std::string& from, const std::string& to, const std::string& path, Pruning& pruning) {
  if (!stays_inside(path) || is_taken(to)) return pruning.blocked.push_back(path);
  move_file(from, to);
  pruning.moved.push_back(path);
}

void list_orphans(const Build& build, Pruning& pruning) {
  const Orphans orphans = find_orphans(build);
  pruning.unread = orphans.unseen_folders;
  for (const OrphanGroup& group : orphans.groups) {
    const Location& where = group.subject.where;
    if (where.line > 0) pruning.entries.push_back(fmt::format("{}:{}", where.file, where.line));
    for (const auto& tile : group.tiles) {
      if (!tile.in_use && is_taken(join_path(build.project.root, tile.path))) pruning.orphans.push_back(tile.path);
    }
  }
  for (const auto& [id, asset] : build.assets()) {
    if (!pruning.orphans.empty() && asset.has_unknown_sources) pruning.unread.push_back(id.text());
  }
}

void restore(const std::string& root, Pruning& pruning) {
  const std::string quarantine = join_path(root, quarantine_folder);
  for (const std::string& path : glob_files(quarantine, "**")) {
    move_if_free(join_path(quarantine, path), join_path(root, path), path, pruning);
    remove_empty_folders(root, join_path(quarantine_folder, folder_of(path)));
  }
}

std::string pruning_text(const Options& options, const Pruning& pruning) {
  std::string text;
  const auto add_line = [&](const std::string& line) { text += printable(line) + "\n"; };
  for (const std::string& path : options.apply || options.restore ? pruning.moved : pruning.orphans) add_line(path);
  const std::string moved = counted(pruning.moved.size(), "file");
  if (options.restore) {
    add_line("Restored " + moved + ".");
  } else if (options.apply) {
    add_line(fmt::format("Moved {} to {}. `bakewell prune --restore` brings them back.", moved, quarantine_folder));
  } else {
    add_line(counted(pruning.orphans.size(), "orphaned tile") +
             (pruning.orphans.empty() ? "." : ". `bakewell prune --apply` quarantines them."));
  }
  if (!pruning.entries.empty() && !options.restore)
    add_line("Remove the `tiles:` entries that have no parent yourself, from " + listed(pruning.entries) + ".");
  if (!pruning.unread.empty() && !options.restore)
    add_line("These could not be read, so it is not known what they hold or use: " + listed(pruning.unread) + ".");
  if (!pruning.blocked.empty())
    add_line("Left alone, as they are outside the project or another file is in the way: " + listed(pruning.blocked) +
             ".");
  return text;
}

}  // namespace

ExitStatus prune_command(const Options& options) {
  Options silent = options;
  silent.output.clear();
  Pruning pruning;
  std::string root;
  // Only importing the models tells which images are their textures.
  const ExitStatus status = answer(silent, Goal::dry_run, {}, [&](Session& session) {
    pruning = {};
    root = session.build.project.root;
    list_orphans(session.build, pruning);
    return "";
  });
  if (status != exit_clean) return status;
  for (const std::string& path : options.apply ? pruning.orphans : Names{})
    move_if_free(join_path(root, path), join_path(join_path(root, quarantine_folder), path), path, pruning);
  if (options.restore) restore(root, pruning);
  print(options.json() ? json_text({{"version", 1},
                                    {"orphans", pruning.orphans},
                                    {"moved", pruning.moved},
                                    {"blocked", pruning.blocked},
                                    {"unread", pruning.unread}})
                       : pruning_text(options, pruning));
  return pruning.blocked.empty() ? exit_clean : exit_content_errors;
}

}  // namespace bakewell
