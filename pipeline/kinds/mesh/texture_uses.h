#pragma once

#include <string>
#include <vector>
#include "engine/engine.h"
#include "kinds/texture/recipe.h"

namespace bakewell {

/// One image that a mesh's materials need, as its source describes it.
struct TextureUse {
  std::string uri;       ///< In the mesh's GLB files, until it is relinked.
  TextureRecipe recipe;  ///< Its files are where the model says, which may be stale.
  std::string model_path;
  std::string first_name;  ///< For messages.
  std::string second_name;
  bool second_is_misplaced = false;
  Names materials;  ///< That use it.
  bool may_read_alpha = false;
};

/// Makes the paths of a model's images start from the project's folder, and notes which file named them.
void place_images(Model& model, const std::string& model_path, Names& model_paths);

/// Takes all pixels out of a model, and leaves each image a URI: where it will most likely be shared. What the model
/// then holds does not depend on any image's content, so editing one simplifies nothing again.
std::vector<TextureUse> detach_textures(Model& model, const Names& model_paths, const std::string& mesh_name,
                                        StepContext& step);

/// From a mesh's files to a file of the output folder.
std::string uri_from_mesh(const std::string& mesh_name, const std::string& output_path);

}  // namespace bakewell
