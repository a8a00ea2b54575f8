#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "assets/memory_cost.h"
#include "formats/links/texture_import.h"
#include "formats/picture_facts.h"
#include "geometry/meshes/model.h"
#include "kinds/package/games/game.h"

// What one file takes in the memory of a desktop build. docs/memory.md gives the reasons.

namespace bakewell {

/// Of Unity or Godot.
Weight texture_weight(GameEngine engine, const TextureImport& import, const PictureFacts& picture);

/// A mesh that several nodes show is counted once.
struct ModelCounts {
  int64_t vertices = 0;
  int64_t triangles = 0;
  int64_t uvs = 0;
  int64_t colours = 0;
  int64_t skinned_vertices = 0;
  int64_t morphed_vertices = 0;
  int64_t index_bytes = 0;
  int64_t clip_numbers = 0;
};

ModelCounts counts_of(const Model& model);
Weight model_weight(GameEngine engine, const ModelCounts& counts);

bool is_sound_file(const std::string& path);
/// Of Unity or Godot. `sidecar` is the text of its .meta or .import file.
Weight sound_weight(GameEngine engine, const std::string& path, int64_t file_bytes, std::string_view sidecar);

/// From its registry tags. Nothing if those do not tell.
std::optional<Weight> package_weight(const std::string& class_name, const std::map<std::string, std::string>& tags);

inline Weight weight_by_file(int64_t file_bytes) { return {file_bytes, "the size of its file", true}; }

}  // namespace bakewell
