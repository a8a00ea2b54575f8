#pragma once

#include <compare>
#include <string>
#include <utility>
#include <vector>

namespace bakewell {

/// Something that a source holds and its output does not.
struct Loss {
  std::string what;    ///< Such as "lines and points". Losses of one kind have the same words.
  std::string name;    ///< Of the node, material or clip that has it. May be empty.
  std::string remedy;  ///< A sentence on how to keep it.

  friend auto operator<=>(const Loss&, const Loss&) = default;
};

using Losses = std::vector<Loss>;

/// For a feature of which Bakewell knows no more than its name.
inline constexpr const char* bake_or_remove =
    "Turn what Bakewell does not read into plain meshes, maps or keys before you export, or take it out.";

inline Loss loss_of_lines(std::string name = "") {
  return {"lines and points", std::move(name), "Make lines and points into thin faces, or delete them."};
}

inline Loss loss_of_animated(const std::string& what, std::string name) {
  return {"the animation of " + what, std::move(name),
          "Only nodes in the scene and morph weights can be animated, so animate the rest in the engine."};
}

}  // namespace bakewell
