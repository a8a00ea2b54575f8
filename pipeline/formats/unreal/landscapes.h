#pragma once

#include "formats/unreal/header.h"
#include "formats/unreal/package.h"

namespace bakewell {

/// Finds the Landscapes in a map or an external actor, or the streaming proxy that it is. `asset` may be null.
/// Throws FormatError.
void read_landscapes(const PackageHeader& header, const RegisteredAsset* asset, Package& package);

}  // namespace bakewell
