#pragma once

#include <map>
#include <string>
#include <string_view>
#include "core/json_fwd.h"

namespace bakewell {

class GlbFile;

/// Where an image of a GLB file is to be. With neither a URI nor bytes, it is to be left out.
struct ImageLink {
  std::string uri;
  std::string bytes;            ///< PNG or JPEG, to embed.
  bool is_see_through = false;  ///< Its alpha is more than a cut-out, so a material that masks by it must blend.
};

void set_image_data(GlbFile& file, Json& image, const ImageLink& link);

/// A file from `write_glb` with its images, by their URIs, moved, embedded or left out. Its meshes are not touched.
std::string relink_images(std::string_view glb, const std::map<std::string, ImageLink>& links);

/// A relative path as a URI.
std::string uri_of(const std::string& path);

}  // namespace bakewell
