#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "geometry/meshes/lod_layout.h"
#include "manifest/project.h"
#include "manifest/setting.h"
#include "sources/wildcard_keys.h"

namespace bakewell {

inline constexpr IdKind mesh_id("mesh");

inline constexpr int most_levels = 16;
inline constexpr Range level_range{0, most_levels - 1};

/// What becomes of the clips in a mesh's file. Unless the manifest says, they are dropped and that is a loss.
enum class Animations { unsaid, keep, drop };

/// What becomes of a turn of a clip's root.
enum class RootYaw { report, strip, keep };

struct MeshSpec {
  std::string source;
  Names level_sources;  ///< Level 1 and on, where each level is a file of its own.
  Names nodes;
  std::vector<double> ratios;  ///< Of each level's triangles to level 0's. Empty for the authored levels.
  std::string match;
  LodLayout layout = LodLayout::nodes;
  std::map<int, Names> drop_bones;
  bool publish = true;
  std::optional<int> engine_lods;
  std::optional<int> max_texture_size;
  WildcardKeys wildcard;
  bool shares_textures = false;
  std::optional<int> influences;
  Animations animations = Animations::unsaid;
  std::vector<double> errors_m;
  std::vector<double> triangles;
  bool has_automatic_levels = false;
  bool has_impostor = false;
  Names protect;
  RootYaw root_yaw = RootYaw::report;  ///< Of the clips that it keeps.
  std::optional<bool> has_srgb_colours;
};

/// Whether its levels are made, and not those of its file.
bool sets_levels(const MeshSpec& mesh);

/// What a project says of all its meshes, in `Project::contents`.
struct MeshContext {
  LodLayout layout = LodLayout::nodes;  ///< The default.
  std::set<std::string> bodies;         ///< The names of those that some character has for its body.
  std::set<std::string> packaged;       ///< Those that take `drop_bones` and `engine_lods` from an Unreal package.
  bool shares_textures = false;
  /// By source file, the `name` of each clip that is published from it.
  std::map<std::string, Names> clips;
  /// What wildcards of meshes have matched, and holds only clips.
  std::vector<Declared<MeshSpec>> clip_files;
};

void read_layout(const Setting& setting, LodLayout& layout);
void read_root_yaw(const Setting& setting, RootYaw& root_yaw);
void read_mesh(Settings& keys, const Project& project, MeshSpec& mesh);

void resolve_meshes(Project& project, Findings& mistakes);

}  // namespace bakewell
