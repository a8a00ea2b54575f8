#pragma once

#include <string>

#include "core/ids.h"
#include "manifest/project.h"
#include "manifest/setting.h"

namespace bakewell {

inline constexpr IdKind unity_id("unity");
inline constexpr IdKind godot_id("godot");

inline constexpr const char* godot_project_file = "project.godot";

/// One entry under `unity`.
struct UnitySpec {
  std::string folder;  ///< That holds `Assets`. Empty for the Bakewell project's own.
};

/// One entry under `godot`.
struct GodotSpec {
  std::string folder;  ///< That holds `project.godot`. Empty for the Bakewell project's own.
};

void read_unity_entry(Settings& keys, const Project& project, UnitySpec& game);
void read_godot_entry(Settings& keys, const Project& project, GodotSpec& game);
/// No two may have one folder.
void check_game_entries(const Project& project, Findings& mistakes);

}  // namespace bakewell
