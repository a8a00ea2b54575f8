#pragma once

#include <string>
#include <string_view>

#include "formats/links/file_links.h"

namespace bakewell {

inline constexpr std::string_view godot_root = "res://";

/// Whether it is a resource or a script, or else may be a text that names some.
bool may_hold_godot_links(std::string_view path);

/// Of a scene, a resource, a script, a shader, `project.godot`, or an .import or .uid file. `path` is from the game's
/// folder, and each link's is too, after `res://`. Throws FormatError.
FileLinks read_godot_file(const std::string& path, std::string_view bytes);

/// The files that the editor makes when it imports one, such as translations, as its .import file lists them.
Names files_made_by_godot_import(std::string_view bytes);

/// The `class_id` that a line of GDScript gives to its own file. Else empty.
std::string godot_class_on(std::string_view line);

/// The UID that a line of a scene, a resource, an .import file or a .uid file gives to its own file. Else empty.
std::string godot_uid_on(std::string_view line);

}  // namespace bakewell
