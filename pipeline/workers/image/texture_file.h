#pragma once

#include <string>

#include "formats/images/stored_image.h"
#include "formats/picture_facts.h"

namespace bakewell {

struct TextureFile {
  StoredImage image;
  bool is_ready = false;  ///< glTF takes its bytes as they are.
};

/// In whichever format its content shows. Throws FormatError.
TextureFile read_texture_file(const std::string& name, std::string& bytes);

}  // namespace bakewell
