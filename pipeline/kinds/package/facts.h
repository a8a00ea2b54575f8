#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/finding.h"
#include "core/hash.h"
#include "formats/unreal/package.h"
#include "kinds/package/games/game.h"

namespace bakewell {

/// Of a package whose header could be read. It refers to the project's own.
struct PackageFacts {
  const std::string& path;
  const Package& package;
  bool is_external = false;  ///< An actor or object of a map, whose file the editor names.
};

struct UnreadPackage {
  std::string path;
  PackageFault fault;
};

/// A reference that does not lead straight to what it names.
struct BrokenReference {
  enum class Kind {
    missing,
    other_case,
    circle,
    other_mount,
    other_object,  ///< The package is there, and holds another asset.
    // These are of a reference that has only an id.
    lost_id,      ///< The file that had it is gone.
    changed_id,   ///< That file now has another.
    unknown_id,   ///< No file has it, nor is known to have had it.
    doubtful_id,  ///< The same, where some files cannot be seen.
    no_mesh,      ///< The model is there, and holds only clips.
  };
  Kind kind = Kind::missing;
  std::string referrer;  ///< Such as "It", or "The actor 'Lamp' of /Game/Town".
  std::string name;      ///< As the referrer has it.
  std::string end;       ///< Where that is redirected to, or else the same.
  std::string file;      ///< Where that is, or would be. Empty if that is unknown.
  std::string noun;      ///< What it is to, such as "a prefab". For `other_object`, the name of what is there.
  Location where;        ///< In a text.
  bool is_of_redirector = false;
  bool is_soft = false;
  bool is_optional = false;  ///< The game runs without it.
};

struct MissingMeta {
  std::string path;
  bool is_folder = false;
};

/// Of a file whose GUID or UID others have too.
struct RepeatedId {
  static constexpr size_t most_paths = 5;

  std::string id;
  Names other_paths;
};

struct TextureUser {
  TextureSlot slot;
  std::string file;  ///< Empty where only the texture's name, or its compression in Unreal, tells its use.
};

/// An engine's settings for one texture. Each is nothing where it is left to the engine, or makes no difference.
struct ImportedTexture {
  GameEngine engine = GameEngine::unity;
  std::string path;
  std::optional<bool> is_normal_map;
  std::optional<bool> is_srgb;
  std::vector<TextureUser> users;  ///< The first in each role.
};

/// Of a file that a package was imported from, and that has changed since.
struct StaleImport {
  std::string source;
  std::string recorded_path;
  Hash evidence;  ///< Of what the package imported, and of the source as it is now.
};

/// The streaming proxies of one map that have one parent, which is not among that map's actors.
struct OrphanedProxies {
  struct Proxy {
    std::string label;
    std::string path;
    int64_t cell_x = 0;
    int64_t cell_y = 0;
  };

  std::string map;
  std::string parent_guid;
  int cell_quads = 0;
  std::vector<Proxy> proxies;
  Names unread_files;          ///< Of that map. The parent may be in one.
  std::string twin_landscape;  ///< The file of another Landscape that shares their LandscapeGuid, if there is one.

  bool is_certain() const { return unread_files.empty() && twin_landscape.empty(); }
};

/// The external actors and objects of a map that is not there.
struct OrphanedActors {
  std::string map;
  std::string renamed_to;  ///< If a redirector has its place.
  Names paths;
  Names labels;  ///< Of those that have one.
  size_t proxy_count = 0;
};

}  // namespace bakewell
