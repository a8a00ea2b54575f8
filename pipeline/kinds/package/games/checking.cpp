#include "kinds/package/games/checking.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "assets/asset_kind.h"
#include "core/groups.h"
#include "formats/links/godot_links.h"
#include "kinds/package/games/library.h"
#include "kinds/package/games/spec.h"
#include "os/files.h"
#include "sources/content_files.h"

namespace bakewell {
namespace {

constexpr Index<Names> game_remarks_index{"remarks on games"};

GameFileEntry entry_of_game_file(const Project& project, const ResolvedGame& game, size_t number) {
  const GameFile& file = game.files[number];
  const ResolvedFile& resolved = game.resolved[number];
  GameFileEntry entry{{}, game.readings[number].fault, {}, resolved.repeated_id, resolved.broken};
  if (!entry.broken.empty()) entry.place = {game.engine, game.folder, file};
  if (file.needs_sidecar && file.sidecar.empty()) entry.missing_meta = {file.path, file.is_folder};
  entry.texture = texture_to_judge(project, game, number);
  return entry;
}

bool has_fault(const GameFileEntry& entry) {
  return entry.fault || entry.missing_meta || entry.repeated_id || !entry.broken.empty();
}

Inputs inputs_of_game_file(const GameFile& file, const GameFileEntry& entry) {
  Inputs inputs{{id_of_game_file(file.path), {file.path}}};
  // A model or an image is not checked by being here, so it stays unclaimed until a mesh or a texture is made of it.
  if (!file.is_folder && format_of_file(file.path) == nullptr) inputs.sources.push_back(file.path);
  if (!file.sidecar.empty() || file.needs_sidecar)
    inputs.sources.push_back(file.sidecar.empty() ? file.path + ".meta" : file.sidecar);
  // So that the commit which deletes or copies one of these is told of this file.
  for (const BrokenReference& broken : entry.broken) {
    if (broken.file.empty()) continue;
    inputs.source_patterns.push_back(broken.file);
    if (extension_of(broken.file) == ".uasset")
      inputs.source_patterns.push_back(without_extension(broken.file) + ".umap");
  }
  for (const TextureUser& user : entry.texture ? entry.texture->import.users : std::vector<TextureUser>{}) {
    if (!user.file.empty()) inputs.source_patterns.push_back(user.file);
  }
  return inputs;
}

std::string remark_on_game(const ResolvedGame& game) {
  std::set<std::string> unseen_ids;
  Names unread;
  int run_time_loads = 0;
  size_t count = 0;
  for (size_t i = 0; i < game.files.size(); ++i) {
    unseen_ids.insert(game.resolved[i].unseen_ids.begin(), game.resolved[i].unseen_ids.end());
    if (!game.readings[i].unknown_format.empty()) unread.push_back(game.files[i].path);
    run_time_loads += game.readings[i].own.run_time_loads;
    count += size_t{game.files[i].is_there && !game.files[i].is_folder};
  }
  Names unseen;
  if (!unseen_ids.empty() && game.absent_packages.empty())
    unseen.push_back(counted(unseen_ids.size(), "asset") + " that may be among the files that were not read");
  if (!unseen_ids.empty() && !game.absent_packages.empty())
    unseen.push_back(fmt::format("{} that may be in packages which are not on disk ({})",
                                 counted(unseen_ids.size(), "asset"), listed(game.absent_packages, 3)));
  if (!unread.empty())
    unseen.push_back(fmt::format("what is in {} ({})", counted(unread.size(), "binary file"), listed(unread, 3)));
  if (run_time_loads > 0) unseen.push_back(counted(run_time_loads, "path") + " that scripts make as they run");
  const std::string checked = fmt::format("Checked the references among {} of {}'s.", counted(count, "file"),
                                          game.engine == GameEngine::unity ? "Unity" : "Godot");
  return unseen.empty() ? checked : fmt::format("{} Not seen: {}.", checked, joined(unseen, "; "));
}

bool refers_into_output(const ProjectSettings& project, const Game& game) {
  const std::string output =
      std::string(godot_root) + relative_path(project.output, game.folder.empty() ? "." : game.folder);
  const auto is_in_it = [&](const std::string& path) { return is_within(path, output); };
  return std::any_of(game.readings.begin(), game.readings.end(), [&](const GameFileReading& reading) {
    const FileLinks& own = reading.own;
    return std::any_of(own.path_starts.begin(), own.path_starts.end(), is_in_it) ||
           std::any_of(own.links.begin(), own.links.end(), [&](const FileLink& link) { return is_in_it(link.path); });
  });
}

/// Godot would import every file there, and write a file of its own beside each. A game that uses them wants that.
void keep_godot_out_of_output(Build& build, const Game& game) {
  const std::string& output = build.settings.output;
  if (game.folder.empty() ? !stays_inside(output) : !is_within(output, game.folder)) return;
  const char* text = "Bakewell removes this file once the game refers to anything in this folder.\n";
  build.graph.put(hidden_files_index, "", {".gdignore", refers_into_output(build.settings, game) ? "" : text});
}

}  // namespace

void declare_game_files(const Project& project, const std::function<std::string(GameFileEntry)>& to_entry,
                        std::vector<Declaration>& declarations) {
  for (const ResolvedGame& game : games_of(project)) {
    for (size_t number = 0; number < game.files.size(); ++number) {
      const GameFile& file = game.files[number];
      if (!file.is_there || is_ignored(project, file.path)) continue;
      GameFileEntry entry = entry_of_game_file(project, game, number);
      const bool is_plain_code = game.engine == GameEngine::unreal && game.readings[number].own.links.empty();
      if ((file.is_folder || is_plain_code) && !has_fault(entry)) continue;
      Inputs inputs = inputs_of_game_file(file, entry);
      declarations.push_back({.inputs = std::move(inputs), .entry = to_entry(std::move(entry)), .is_brief = true});
    }
  }
}

void check_game_file(Build& build, GameFileEntry entry, Asset& asset) {
  asset.product.emplace();
  if (entry.place) find_lines(build.settings.root, *entry.place, entry.broken);
  if (entry.fault) build.diagnostics.validate(asset.subject, *entry.fault);
  if (entry.missing_meta) build.diagnostics.validate(asset.subject, *entry.missing_meta);
  if (entry.repeated_id) build.diagnostics.validate(asset.subject, *entry.repeated_id);
  for (const BrokenReference& broken : entry.broken) build.diagnostics.validate(asset.subject, broken);
  if (entry.texture) check_game_texture(build, asset.subject, *entry.texture);
  asset.facts = std::move(entry);
}

void check_game_folders(Build& build) {
  const Project& project = build.project();
  const auto report_absent = [&](const Subject& subject, const std::string& path) {
    build.diagnostics.validate(
        subject, SourceFault{SourceFault::Kind::missing, path, "`project` should be the folder that holds it."});
  };
  for (const auto& game : project.declared<UnitySpec>()) {
    const std::string assets = join_path(game.spec.folder, "Assets");
    if (!is_folder(join_path(project.root, assets))) report_absent(game.subject, assets);
  }
  for (const auto& game : project.declared<GodotSpec>()) {
    const std::string settings = join_path(game.spec.folder, godot_project_file);
    if (!is_file(join_path(project.root, settings))) report_absent(game.subject, settings);
  }
  Names remarks;
  for (const ResolvedGame& game : games_of(project)) {
    for (const std::string& folder : game.unseen_folders)
      build.diagnostics.validate(
          {AssetId::from_text("file/" + folder), {folder}},
          SourceFault{SourceFault::Kind::unreadable, folder, "it cannot be listed, so its files are unchecked"});
    if (game.engine != GameEngine::unreal) remarks.push_back(remark_on_game(game));
    if (game.engine == GameEngine::godot) keep_godot_out_of_output(build, game);
  }
  if (!remarks.empty()) build.graph.put(game_remarks_index, "", remarks);
}

Names remarks_on_games(const Build& build) { return build.graph.first(game_remarks_index).value_or(Names{}); }

}  // namespace bakewell
