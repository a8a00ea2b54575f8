#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "project/rules.h"
#include "project/specs.h"

namespace bakewell {

inline constexpr const char* project_file = "pipeline.yaml";
inline constexpr const char* state_folder = ".bakewell";

/// Everything that a project declares. Each list is sorted by name, and paths are from `root`.
struct Project {
  std::string root;
  std::string state;  ///< The whole path of the folder for local state.
  std::string output = "out";
  std::string cache;  ///< A shared one: a URL, or a folder from `root`.
  std::optional<Names> content;
  Names ignore;
  LodLayout layout = LodLayout::nodes;
  Names rules_files;
  Rules rules = default_rules();

  std::vector<Declared<LandscapeSpec>> landscapes;
  std::vector<Declared<TileSpec>> tiles;
  std::vector<Declared<RoadSpec>> roads;
  std::vector<Declared<NetworkSpec>> networks;
  std::vector<Declared<MeshSpec>> meshes;
  std::vector<Declared<CharacterSpec>> characters;
  std::vector<Declared<ClipSpec>> clips;
  std::vector<Declared<RouteSpec>> routes;
  std::vector<Declared<PlacementSpec>> placements;
  std::vector<Declared<BakeSpec>> bakes;

  std::optional<Declared<EngineSpec>> engine;

  template <class Visit>
  void for_each_list(const Visit& visit) {
    [&](auto&... lists) { (visit(lists), ...); }(landscapes, tiles, roads, networks, meshes, characters, clips, routes,
                                                 placements, bakes);
  }
};

/// The folder at or above `start` that holds pipeline.yaml. Throws UsageError if there is none.
std::string find_project_root(const std::string& start);

/// Reports every mistake that it finds as `manifest-invalid`. A project with any must not be built.
/// Its local state is kept in `state`, or else in its own folder.
Project load_project(const std::string& root, Findings& mistakes, const std::string& state = "");

// The last two stages of `load_project`.

void read_manifest(const std::string& file, const std::string& text, Project& project, Findings& mistakes);
/// Expands wildcards, sorts the lists, and checks the names and all that refers to them.
void resolve_names(Project& project, Findings& mistakes);

/// Whether its extension is that of a model that Bakewell reads.
bool is_model_file(const std::string& path);

/// The index of that name in a sorted list.
template <class Spec>
std::optional<size_t> find_named(const std::vector<Declared<Spec>>& list, const std::string& name) {
  const auto found = std::lower_bound(list.begin(), list.end(), name,
                                      [](const auto& item, const auto& key) { return item.name < key; });
  if (found == list.end() || found->name != name) return std::nullopt;
  return static_cast<size_t>(found - list.begin());
}

template <class Map>
Names keys_of(const Map& map) {
  Names keys;
  for (const auto& entry : map) keys.push_back(entry.first);
  return keys;
}

}  // namespace bakewell
