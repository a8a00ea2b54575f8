#pragma once

#include <string_view>
#include "core/loss.h"

namespace bakewell {

struct ColladaLosses {
  Losses of_file;
  Losses of_clips;
};

/// The elements of a COLLADA file that Assimp passes over without a word. Any that is not known to be read is one.
ColladaLosses unread_collada_elements(std::string_view document);

/// Throws FormatError at a scene that is too large once its instances are copied out, as Assimp would copy them.
void check_collada_size(std::string_view document);

}  // namespace bakewell
