#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/finding.h"
#include "formats/links/file_links.h"
#include "formats/links/texture_import.h"

namespace bakewell {

enum class GameEngine : char { unreal, unity, godot };

/// A file that an engine knows of. Unreal's packages are not among them, but its settings and sources are.
struct GameFile {
  std::string path;
  std::string sidecar;   ///< Its .meta, .import or .uid file. Empty if it has none.
  bool is_there = true;  ///< Otherwise only its sidecar is left.
  bool is_folder = false;
  bool needs_sidecar = false;
  bool is_root = false;  ///< It is in use even if nothing refers to it, as code is.
};

/// What a file and its sidecar say.
struct GameFileReading {
  FileLinks own;
  FileLinks of_sidecar;
  std::optional<SourceFault> fault;
  std::string unknown_format;  ///< Why it was passed over, though it may be sound.
  Names made_files;            ///< That the editor makes from it, as links spell them.
  bool stands_for_folder = false;
  bool is_shipped = false;  ///< Whatever refers to it.
  bool finds_materials_by_name = false;
  bool holds_only_clips = false;
  std::optional<TextureImport> texture;

  const std::string& id() const { return of_sidecar.id.empty() ? own.id : of_sidecar.id; }
  bool is_unread() const { return fault || !unknown_format.empty(); }
};

/// The files of one project of an engine's.
struct Game {
  GameEngine engine = GameEngine::unity;
  std::string folder;                     ///< Empty for the Bakewell project's own.
  std::vector<GameFile> files;            ///< Sorted by path.
  std::vector<GameFileReading> readings;  ///< One for each file.
  Names unseen_folders;                   ///< They cannot be listed.
  Names absent_packages;                  ///< Unity fetches them, and they may hold what a reference names.
  bool is_in_gamma_space = false;
};

}  // namespace bakewell
