#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/finding.h"
#include "core/hash.h"
#include "formats/height_file.h"
#include "formats/picture_facts.h"
#include "geometry/meshes/skinning.h"
#include "geometry/raster/materials.h"
#include "os/confinement.h"

// What bakewell and its workers say to each other. A reply with an `error` holds nothing else of use.

namespace bakewell {

struct ImageRequest {
  enum class Task { decode_heights, inspect_texture, convert_texture, thumbnail, encode_floats };
  Task task = Task::decode_heights;
  std::string name;
  std::string bytes;
  int most_size = 0;  ///< Of a texture; 0 for no limit.
  int width = 0;      ///< Of the floats, which are written in the format that `name` ends in.
  HeightFormat::Encoding encoding = HeightFormat::Encoding::grey;
  TextureUsage usage = TextureUsage::colour;
  Packing packing = Packing::whole;
  std::string second_name;
  std::string second_bytes;  ///< Of two images that are packed, either may have none.
};

struct ImageReply {
  std::string error;
  HeightFile heights;
  std::string bytes;  ///< The file that was made.
  PictureFacts picture;
  Thumbnail thumbnail;
};

/// What is wanted of a model.
struct ModelChoice {
  enum class Content { meshes, meshes_and_clips, clips };
  Content content = Content::meshes;  ///< With `meshes`, clips come with only their names.
  Names nodes;
  std::optional<int> influences;
  std::optional<bool> has_srgb_colours;  ///< Without it, the file's format and its maker decide.
};

struct ModelRequest {
  std::string root;
  std::string path;
  std::string bytes;
  ModelChoice choice;
  Confinement confinement;
};

struct SideFile {
  std::string path;
  Hash hash;          ///< All zeros if it is not there.
  std::string fault;  ///< Why it could not be read.
};

struct ModelReply {
  std::string error;
  Model model;
  WeightFaults weight_faults;
  std::vector<SideFile> side_files;  ///< Each that it opened or looked for.
  std::string lost_file;             ///< One that it could not do without.
  Names lost_materials;              ///< Material libraries that it names and that are not there.
};

}  // namespace bakewell
