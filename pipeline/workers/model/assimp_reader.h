#pragma once

#include "workers/model/side_files.h"

namespace bakewell {

/// The one adapter over Assimp, for OBJ, COLLADA and the rest. Throws FormatError.
Model read_with_assimp(const std::string& path, SideFiles& files);

}  // namespace bakewell
