#include "kinds/package/graphing.h"

#include <algorithm>

#include "core/groups.h"
#include "kinds/package/games/library.h"
#include "kinds/package/library.h"

namespace bakewell {
namespace {

class GraphMaker {
 public:
  explicit GraphMaker(const Project& project) : library_(PackageLibrary::of(project)) {
    graph_.unseen_folders = library_.unseen_folders;
    for (const PackageFile& file : library_.files()) add_package(file);
    for (const auto& [key, external] : library_.external_files()) add_actors(external);
    for (const ResolvedGame& game : games_of(project)) add_game(game);
  }

  ReferenceGraph take() && { return std::move(graph_); }

 private:
  /// The packages are the first nodes.
  int number_of(const PackageFile* file) const { return static_cast<int>(file - library_.files().data()); }

  void add_target(const std::string& name, std::vector<int>& targets) const {
    const ReferenceEnd end = library_.follow(name);
    // A redirector has its own edge to the next.
    if (const PackageFile* first = end.via.empty() ? end.file : end.via.front()) targets.push_back(number_of(first));
  }

  void add_package(const PackageFile& file) {
    ReferenceNode& node = graph_.nodes.emplace_back(ReferenceNode{id_of_package(file.name), file.path});
    for (const std::string& name : file.reading.package.references) {
      add_target(name, node.loads);
      if (library_.mount_of(name) == nullptr) {
        node.unseen.push_back(name);
      } else if (library_.follow(name).file == nullptr) {
        node.missing.push_back(name);
      }
    }
    for (const std::string& name : file.reading.package.soft_references) add_target(name, node.may_load);
    // A game opens a map by a bare name, which leaves no reference.
    node.is_root = extension_of(file.path) == ".umap" || file.is_ignored;
    node.is_unread = !file.reading.has_header();
  }

  void add_actors(const ExternalFiles& external) {
    const PackageFile* map = library_.find(external.map);
    if (map == nullptr) return;
    for (const PackageFile* file : external.files) graph_.nodes[number_of(map)].loads.push_back(number_of(file));
  }

  void add_packages_named_by(const FileLinks& links, ReferenceNode& node) const {
    for (const FileLink& link : links.links) add_target(link.path, node.may_load);
    for (const std::string& start : links.path_starts) {
      if (library_.mount_of(start) == nullptr) continue;
      for (const PackageFile& file : library_.files()) {
        if (file.name.starts_with(start)) node.might_name.push_back(number_of(&file));
      }
    }
  }

  /// Unity's files that may be in use though no link shows it.
  void add_unlinked_roots(const ResolvedGame& game, int first) {
    const auto is_scene = [&](int file) { return extension_of(game.files[file].path) == ".unity"; };
    Names endings{".unity"};
    for (size_t file = 0; file < game.files.size(); ++file) {
      // The names that a model asks for are in the model, which is not read here.
      if (game.readings[file].finds_materials_by_name && !contains(endings, ".mat")) endings.emplace_back(".mat");
      // Until a scene is put in the build, there is no telling which are meant.
      const std::vector<int>& scenes = game.resolved[file].may_load;
      if (game.files[file].path.ends_with("/EditorBuildSettings.asset") &&
          std::any_of(scenes.begin(), scenes.end(), is_scene))
        std::erase(endings, ".unity");
    }
    for (int file = 0; file < count_of(game.files); ++file) {
      if (contains(endings, extension_of(game.files[file].path))) graph_.nodes[first + file].is_root = true;
    }
  }

  void add_game(const ResolvedGame& game) {
    const int first = count_of(graph_.nodes);
    const auto shifted = [&](std::vector<int> files) {
      for (int& file : files) file += first;
      return files;
    };
    append(graph_.unseen_folders, game.unseen_folders);
    for (size_t i = 0; i < game.files.size(); ++i) {
      const GameFile& file = game.files[i];
      const ResolvedFile& resolved = game.resolved[i];
      ReferenceNode& node =
          graph_.nodes.emplace_back(ReferenceNode{id_of_game_file(file.path), file.path, shifted(resolved.loads),
                                                  shifted(resolved.may_load), shifted(resolved.might_name)});
      node.is_root = file.is_root || game.readings[i].is_shipped;
      node.is_unread = game.readings[i].is_unread();
      node.unseen = resolved.unseen_ids;
      for (const BrokenReference& broken : resolved.broken) {
        if (!broken.is_optional) node.missing.push_back(broken.file.empty() ? broken.name : broken.file);
      }
      node.is_file = file.is_there && !file.is_folder;
      graph_.run_time_loads += game.readings[i].own.run_time_loads;
      if (game.engine == GameEngine::unreal) add_packages_named_by(game.readings[i].own, node);
    }
    if (game.engine == GameEngine::unity) add_unlinked_roots(game, first);
  }

  const PackageLibrary& library_;
  ReferenceGraph graph_;
};

}  // namespace

ReferenceGraph graph_of_games(const Project& project) { return GraphMaker(project).take(); }

}  // namespace bakewell
