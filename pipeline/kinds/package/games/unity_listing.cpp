#include <algorithm>
#include <map>

#include "core/encoding.h"
#include "core/groups.h"
#include "core/json.h"
#include "kinds/package/games/listing.h"
#include "os/files.h"
#include "os/listing.h"

namespace bakewell {
namespace {

constexpr std::string_view meta_ending = ".meta";

/// Packages by name, each with its version or its place.
using Dependencies = std::map<std::string, std::string>;

bool is_hidden_from_unity(const std::string& path) {
  return path.ends_with('~') || extension_of(path) == ".tmp" || lower_case(file_name_of(path)) == "cvs";
}

/// Unity takes such a folder for one asset.
bool is_native_plug_in(const std::string& folder) {
  static const Names endings{".androidlib", ".androidpack", ".app", ".bundle", ".framework", ".plugin", ".xcframework"};
  return contains(endings, extension_of(folder));
}

/// Scripts find it by its name, a build takes it unasked, or it is no content at all.
bool is_unity_root(const std::string& path_in_game) {
  static const Names folders{"Build Profiles", "Editor",    "Editor Default Resources", "Gizmos",
                             "Plugins",        "Resources", "StreamingAssets",          "WebGLTemplates"};
  static const Names endings = split(
      ".asmdef .asmref .cginc .compute .cs .dll .glslinc .hlsl .jslib .md .mdb .pdb .pdf .rsp .rtf .shader "
      ".spriteatlas .spriteatlasv2 "
      ".txt .url "
      ".xml",
      ' ');
  const Names parts = split(path_in_game, '/');
  return contains(endings, extension_of(path_in_game)) ||
         std::any_of(parts.begin(), parts.end() - 1, [](const std::string& part) { return contains(folders, part); });
}

/// These have nothing that a scene or an asset could refer to.
bool is_only_a_tool(const std::string& package) {
  static const Names starts{"com.unity.collab-proxy",   "com.unity.ext.nunit",  "com.unity.feature.development",
                            "com.unity.ide.",           "com.unity.modules.",   "com.unity.multiplayer.center",
                            "com.unity.test-framework", "com.unity.testtools.", "com.unity.toolchain."};
  return std::any_of(starts.begin(), starts.end(),
                     [&](const std::string& start) { return package.starts_with(start); });
}

class UnityLister {
 public:
  UnityLister(const Project& project, const std::string& folder)
      : project_(project), game_{GameEngine::unity, folder} {}

  Game list() && {
    add_tree(in_game("Assets"));
    add_packages();
    for (const std::string& path : glob_files(project_.root, in_game("ProjectSettings/**/*.asset")))
      files_[path] = {.path = path, .is_root = true};
    for (auto& [path, file] : files_) game_.files.push_back(std::move(file));
    return std::move(game_);
  }

 private:
  std::string in_game(std::string_view path) const { return join_path(game_.folder, path); }
  bool has_file(const std::string& path) const { return is_file(join_path(project_.root, path)); }

  GameFile& file_at(const std::string& path) {
    const auto [entry, is_new] =
        files_.try_emplace(path, GameFile{.path = path, .is_there = false, .needs_sidecar = true});
    if (is_new)
      entry->second.is_root = !path.starts_with(in_game("Assets/")) || is_unity_root(path.substr(game_.folder.size()));
    return entry->second;
  }

  void add_tree(const std::string& top) {
    const Listing listing = list_tree(project_.root, top, [&](const std::string& folder) {
      if (is_hidden_from_unity(folder)) return false;
      GameFile& file = file_at(folder);
      file.is_there = file.is_folder = true;
      return !is_native_plug_in(folder);
    });
    append(game_.unseen_folders, listing.unseen);
    for (const std::string& path : listing.files) {
      if (is_hidden_from_unity(path)) continue;
      if (path.ends_with(meta_ending)) {
        file_at(path.substr(0, path.size() - meta_ending.size())).sidecar = path;
      } else {
        file_at(path).is_there = true;
      }
    }
  }

  /// Nothing if there is no list that can be read.
  std::optional<Dependencies> dependencies_in(const std::string& path) const {
    try {
      const auto bytes = read_file(join_path(project_.root, path), most_yaml_bytes);
      const std::string text = to_utf8(bytes.value_or(""));
      check_json_size(text, most_points);
      return parse_json(text).at("dependencies").get<Dependencies>();
    } catch (const FormatError&) {
      return std::nullopt;
    } catch (const Json::exception&) {
      return std::nullopt;
    }
  }

  void add_packages() {
    constexpr std::string_view local = "file:";
    Names folders;
    for (const std::string& path : glob_files(project_.root, in_game("Packages/*/package.json")))
      folders.push_back(folder_of(path));
    const auto declared = dependencies_in(in_game("Packages/manifest.json"));
    // Before there were packages, the editor had its UI and its timelines in libraries of its own.
    if (!declared &&
        (has_file(in_game("ProjectSettings/ProjectVersion.txt")) || has_file(in_game("Packages/manifest.json"))))
      game_.absent_packages.emplace_back("the editor's own");
    for (const auto& [name, place] : declared.value_or(Dependencies{})) {
      const std::string folder =
          normal_path(join_path(in_game("Packages"), place.starts_with(local) ? place.substr(local.size()) : name));
      if (stays_inside(folder) && has_file(folder + "/package.json")) {
        folders.push_back(folder);
      } else if (!is_only_a_tool(name)) {
        game_.absent_packages.push_back(name);
      }
    }
    sort_unique(folders);
    for (const std::string& folder : folders) add_tree(folder);
    add_needs_of(folders);
  }

  void add_needs_of(const Names& folders) {
    for (const std::string& folder : folders) {
      for (const auto& [name, version] : dependencies_in(folder + "/package.json").value_or(Dependencies{})) {
        if (!is_only_a_tool(name) && !contains(folders, in_game("Packages/" + name)))
          game_.absent_packages.push_back(name);
      }
    }
    sort_unique(game_.absent_packages);
  }

  const Project& project_;
  Game game_;
  std::map<std::string, GameFile> files_;
};

}  // namespace

Game list_unity_game(const Project& project, const std::string& folder) { return UnityLister(project, folder).list(); }

}  // namespace bakewell
