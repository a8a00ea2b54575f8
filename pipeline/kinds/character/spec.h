#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/finding.h"
#include "core/text.h"
#include "manifest/project.h"
#include "manifest/setting.h"

namespace bakewell {

inline constexpr IdKind character_id("character");

inline bool is_package_name(const std::string& part) { return part.starts_with('/'); }

/// Where a Blueprint's LODSync component asks for a level that a part lacks.
struct SyncGap {
  int sync_level = 0;
  int body_level = 0;
  int outfit_level = 0;
  int body_levels = 0;  ///< All that it has, whether they are shown or not.
};

struct OutfitSpec {
  std::string mesh;  ///< A mesh's name or a package's, as a body is.
  std::vector<int> lod_map;
  Location where;
  std::string component;       ///< In a Blueprint.
  bool follows_body = true;    ///< A face or a held thing has its own skeleton.
  std::optional<SyncGap> gap;  ///< Known once the meshes are read.
  std::string node;            ///< Where it is only that node of the body's own mesh.

  std::string name() const { return node.empty() ? mesh : mesh + "#" + node; }
};

struct IkSpec {
  Names chain;
  std::string target_bone;
  std::string target_prop;
  Location where;
};

/// A Blueprint's LODSync component. It has levels of its own, and each part's map is from those.
struct SyncSpec {
  int levels = 0;  ///< Below 1 for as many as any part has.
  std::vector<int> body_map;
  std::optional<int> forced_level;
  Names blueprints;  ///< Its own package, and its parents'.
};

struct CharacterSpec {
  std::string body;
  std::vector<OutfitSpec> outfits;
  std::optional<int> forced_lod;
  std::vector<IkSpec> ik;
  std::optional<SyncSpec> sync;
  bool finds_outfits = false;  ///< `auto` is among them.
  Names clips;
  Names clip_patterns;  ///< As they were typed. They are matched again once the files of found clips are read.
  bool finds_clips = false;
  bool finds_bodies = false;  ///< It stands for every whole character that no other entry has.
  bool is_optional = false;   ///< Its body and its clips may be gone.
};

/// In `Project::contents`: the optional entries that are passed over, though clips of theirs are left.
struct BodilessCharacters {
  Names names;
};

void read_character(Settings& keys, const Project& project, CharacterSpec& character);

/// Checks the names that each gives, and turns its patterns into names.
void resolve_characters(Project& project, Findings& mistakes);

}  // namespace bakewell
