#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/text.h"

namespace bakewell {

// What Bakewell takes from a package that the Unreal editor saved. Packages are named as in `/Game/People/Shirt`, and
// GUIDs are 32 hex digits.

struct ImportedFile {
  std::string path;  ///< Absolute, or from the package's folder.
  std::string md5;   ///< Empty where the editor recorded none.
};

struct PackagedMesh {
  int triangles = 0;  ///< Of level 0.
  int levels = 0;
  std::optional<int> materials;
  std::optional<int> uv_sets;
  bool is_nanite = false;
  bool is_skeletal = false;
  std::string skeleton;
  std::vector<Names> bones_to_remove;  ///< By level. It may be shorter than `levels`, as may the next.
  std::vector<double> screen_sizes;
};

struct PackagedTexture {
  int width = 0;
  int height = 0;
  int max_size = 0;  ///< 0 for none.
  std::optional<bool> is_srgb;
  std::string compression;  ///< Such as `TC_Normalmap`.
  std::string group;        ///< Such as `TEXTUREGROUP_World`.
};

struct PackagedBone {
  std::string name;
  int parent = -1;
};

/// Either GUID is empty where it is unknown.
struct LandscapeLink {
  std::string actor_guid;      ///< That of the Landscape actor.
  std::string landscape_guid;  ///< Shared by that actor and its proxies.
};

struct StreamingProxy {
  LandscapeLink parent;
  int64_t cell_x = 0;
  int64_t cell_y = 0;
  int cell_quads = 0;
};

// A Blueprint saves only what differs from its parent, so most of what it says is optional.

struct MeshComponent {
  std::optional<std::string> mesh;  ///< Empty for none.
  std::optional<bool> has_own_animation;
};

struct SyncedComponent {
  std::string name;
  bool drives = false;
};

struct LodSync {
  std::optional<int> levels;        ///< Below 1 for as many as any component has.
  std::optional<int> forced_level;  ///< Negative for none.
  std::optional<std::vector<SyncedComponent>> components;
  std::map<std::string, std::vector<int>> level_maps;  ///< By component. Empty for one that is taken away.
};

struct Blueprint {
  std::string parent;  ///< Empty for a native class.
  std::map<std::string, MeshComponent> components;
  std::optional<LodSync> lod_sync;
};

struct Package {
  std::string class_name;  ///< Of its main asset. Empty if it holds none.
  std::string saved_root;  ///< Such as `/Game`, where it says what it was saved as.
  Names references;        ///< The hard ones, but for native code.
  Names soft_references;   ///< Those that are not hard too.
  /// The hard references from which it imports nothing that is named after that package.
  Names oddly_named_imports;
  /// The name of its main asset, where that is not its file's, as after a copy on the disk. Else empty.
  std::string other_asset;
  std::string redirects_to;
  std::vector<ImportedFile> imported_files;
  std::string label;  ///< Of an actor.
  std::string map;    ///< That an external actor or object was saved for.
  std::optional<PackagedMesh> mesh;
  std::optional<PackagedTexture> texture;
  std::vector<PackagedBone> bones;  ///< Of a Skeleton, parents first.
  std::vector<LandscapeLink> landscapes;
  std::optional<StreamingProxy> proxy;
  std::optional<Blueprint> blueprint;
};

/// Why a package, or a part of it, was not read.
struct PackageFault {
  enum class Kind { damaged, lfs_pointer, cooked, too_old, too_new, in_part };
  Kind kind = Kind::damaged;
  std::string detail;
};

/// The package in an object's path, such as `/Script/Engine.Skeleton'/Game/X.X'`. Empty for `None`.
inline std::string package_in(std::string_view object_path) {
  if (const size_t quote = object_path.find('\''); quote != std::string_view::npos)
    object_path.remove_prefix(quote + 1);
  if (object_path.starts_with('"')) object_path.remove_prefix(1);
  return std::string(object_path.starts_with('/') ? object_path.substr(0, object_path.find_first_of(".'\"")) : "");
}

/// `/Game`, of `/Game/People/Shirt`.
inline std::string_view root_of_package(std::string_view name) { return name.substr(0, name.find('/', 1)); }

}  // namespace bakewell
