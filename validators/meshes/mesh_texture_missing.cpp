#include "validators/meshes/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule("mesh-texture-missing",
                "A texture or material library that is neither at its stored path nor anywhere in the project under "
                "that file name.",
                "The mesh shows plain grey or magenta in the game.",
                "Put the file beside the model, or take it out of the material.");

}  // namespace

Findings check_textures(const Subject& mesh, const Names& missing) {
  if (missing.empty()) return {};
  return {rule.found(mesh, fmt::format("Its materials need {} that cannot be found or read: {}.",
                                       counted(missing.size(), "file"), listed(missing, 6)))};
}

}  // namespace bakewell
