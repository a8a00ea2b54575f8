#include <fmt/format.h>
#include <map>
#include "cli/commands.h"
#include "core/encoding.h"
#include "core/json.h"
#include "engine/publisher.h"
#include "kinds/landscape/orphans.h"
#include "kinds/package/maps.h"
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
  std::map<std::string, Names> maps;  ///< The orphans of Unreal maps that were not named.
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
      if (!tile.in_use && is_taken(join_path(build.settings.root, tile.path))) pruning.orphans.push_back(tile.path);
    }
  }
}

/// By the map's name. Those that are in doubt are left out.
std::map<std::string, Names> orphans_of_maps(const Project& project) {
  const MapOrphans orphans = find_map_orphans(PackageLibrary::of(project));
  std::map<std::string, Names> by_map;
  for (const OrphanedActors& group : orphans.actors) by_map[group.map] = group.paths;
  for (const OrphanedProxies& group : orphans.proxies) {
    if (!group.is_certain()) continue;
    for (const auto& proxy : group.proxies) by_map[group.map].push_back(proxy.path);
  }
  return by_map;
}

void list_orphans_of_named_maps(const Options& options, const Project& project, Pruning& pruning) {
  const PackageLibrary& library = PackageLibrary::of(project);
  const std::map<std::string, Names> by_map = orphans_of_maps(project);
  for (const std::string& target : options.targets) {
    const std::string path = project_path(project, options.folder, target);
    const auto named = std::find_if(by_map.begin(), by_map.end(), [&](const auto& entry) {
      return folded_case(entry.first) == folded_case(package_named_by(target)) ||
             library.stem_of(entry.first) + ".umap" == path;
    });
    if (named == by_map.end())
      throw UsageError(
          fmt::format("'{}' is no map with files that are sure to be orphans.{} `bakewell check` says more", target,
                      did_you_mean(target, keys_of(by_map))));
    append(pruning.orphans, named->second);
  }
  sort_unique(pruning.orphans);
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
  } else if (!options.targets.empty()) {
    add_line(counted(pruning.orphans.size(), "orphaned file") +
             ". Close the editor, and add --apply to quarantine them.");
  } else {
    add_line(counted(pruning.orphans.size(), "orphaned tile") +
             (pruning.orphans.empty() ? "." : ". `bakewell prune --apply` quarantines them."));
  }
  for (const auto& [map, paths] : pruning.maps) {
    if (!options.restore)
      add_line(fmt::format("{} has {}, which only `bakewell prune --apply {}` quarantines.", map,
                           counted(paths.size(), "orphaned file"), shell_word(map)));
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
    root = session.build.settings.root;
    if (options.targets.empty()) {
      list_orphans(session.build, pruning);
      pruning.maps = orphans_of_maps(session.build.project());
    } else {
      list_orphans_of_named_maps(options, session.build.project(), pruning);
    }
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
                                    {"unread_models", pruning.unread_models},
                                    {"maps", pruning.maps}})
                       : pruning_text(options, pruning));
  return pruning.blocked.empty() && !is_held_back ? exit_clean : exit_content_errors;
}

}  // namespace bakewell
