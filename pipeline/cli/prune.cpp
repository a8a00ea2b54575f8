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
  Names unseen_folders;
  Names unread_models;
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
  pruning.unseen_folders = orphans.unseen_folders;
  for (const OrphanGroup& group : orphans.groups) {
    pruning.unread_models = group.unread_models;
    const Location& where = group.subject.where;
    if (where.line > 0) pruning.entries.push_back(fmt::format("{}:{}", where.file, where.line));
    for (const auto& tile : group.tiles) {
      if (!tile.in_use && is_taken(join_path(build.project.root, tile.path))) pruning.orphans.push_back(tile.path);
    }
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
  if (!pruning.unseen_folders.empty())
    add_line("Not searched, as they cannot be listed: " + listed(pruning.unseen_folders) + ".");
  if (!pruning.unread_models.empty() && !options.restore)
    add_line("Nothing can be moved until these can be read, as they may use those files as textures: " +
             listed(pruning.unread_models) + ".");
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
  const bool is_held_back = options.apply && !pruning.unread_models.empty();
  for (const std::string& path : options.apply && !is_held_back ? pruning.orphans : Names{})
    move_if_free(join_path(root, path), join_path(join_path(root, quarantine_folder), path), path, pruning);
  if (options.restore) restore(root, pruning);
  print(options.json() ? json_text({{"version", 1},
                                    {"orphans", pruning.orphans},
                                    {"moved", pruning.moved},
                                    {"blocked", pruning.blocked},
                                    {"unseen_folders", pruning.unseen_folders},
                                    {"unread_models", pruning.unread_models}})
                       : pruning_text(options, pruning));
  return pruning.blocked.empty() && !is_held_back ? exit_clean : exit_content_errors;
}

}  // namespace bakewell
