#pragma once

#include "core/json_fwd.h"
#include "kinds/package/build.h"

namespace bakewell {

void describe_package(const std::string& root, const PackageEntry& entry, Json& facts);

}  // namespace bakewell
