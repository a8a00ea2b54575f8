#pragma once

#include "core/json_fwd.h"
#include "kinds/package/library.h"

namespace bakewell {

void describe_package(const Project& project, const PackageFile& file, Json& facts);

}  // namespace bakewell
