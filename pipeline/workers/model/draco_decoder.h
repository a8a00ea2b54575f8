#pragma once

#include <string_view>
#include "formats/gltf_reader.h"

namespace bakewell {

/// The one adapter over Draco. Throws FormatError.
DracoMesh decode_draco(std::string_view bytes);

}  // namespace bakewell
