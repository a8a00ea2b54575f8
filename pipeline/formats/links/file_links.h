#pragma once

#include <string>
#include <vector>

#include "core/errors.h"
#include "core/text.h"

namespace bakewell {

/// What a material takes a texture for.
struct TextureSlot {
  enum class Role : char {
    unknown,
    colour,
    opaque_colour,  ///< Its alpha is not read.
    normal,
    data,
  };
  Role role = Role::unknown;
  std::string name;  ///< Such as `_BumpMap`.
};

/// One place where a file of a game names another, by its path, by its id, or by both.
struct FileLink {
  enum class Need : char {
    mention,   ///< It may be no reference at all, so nothing is said if it leads nowhere.
    named,     ///< A script may load it or write it, so it is missed only if it has just been deleted.
    wanted,    ///< The game runs without it, or may never ask for it.
    required,  ///< It is loaded with the file, or by a call that cannot work without it.
  };

  Need need = Need::mention;
  std::string path;  ///< As the engine spells it, such as `res://hero.glb` or `/Game/Maps/Town`.
  std::string id;    ///< A Unity GUID, a Godot `uid://`, or a `class_id`.
  int line = 0;
  std::string noun;       ///< What the link itself shows that it leads to, such as "a prefab". It may be empty.
  bool is_eager = false;  ///< The target is loaded whenever the file is, and not when a script asks for it.
  TextureSlot slot;
  bool needs_mesh = false;
};

/// All that one file says of the others.
struct FileLinks {
  std::string id;  ///< Its own.
  std::vector<FileLink> links;
  /// The starts of paths that the game completes as it runs. Any file whose path starts so may be in use.
  Names path_starts;
  Names bare_names;                ///< Of files, with no folder. Any file of such a name may be in use.
  int run_time_loads = 0;          ///< Calls that load a path which is not written out.
  std::string class_id;            ///< A second id, by which Godot's other scripts extend it.
  bool is_in_gamma_space = false;  ///< It is Unity's settings, and says that no texture is converted from sRGB.
};

/// For a file that may well be sound, in a form that Bakewell does not read.
struct UnknownFormat : FormatError {
  using FormatError::FormatError;
};

/// Gives the numbers of lines at places in a text, which must be asked for in order.
class LineCounter {
 public:
  explicit LineCounter(std::string_view text) : text_(text) {}

  int line_at(size_t place);

 private:
  std::string_view text_;
  size_t counted_ = 0;
  int line_ = 1;
};

/// Of those with one target, it leaves the first that has the greatest need. They stay in order.
void drop_repeated_links(std::vector<FileLink>& links);

/// Throws FormatError at a text that git has left half merged, which no engine can load.
void refuse_merge_conflict(std::string_view text);

}  // namespace bakewell
