#pragma once

#include <string>

#include "core/json_fwd.h"

namespace bakewell {

// All that Bakewell knows of what earlier releases stored. The rest of it reads only today's formats.

inline constexpr int baseline_version = 3;

/// A baseline of any released version, as one of today's. One of an unknown version comes back as it is. Throws the
/// JSON library's exception at one that is damaged.
Json migrated_baseline(const Json& document);

/// The file that a path in an index or a receipt stands for. Version 0.1 published names that were not UTF-8, and
/// recorded a replacement character for each such byte.
std::string migrated_output_path(const std::string& output_folder, const std::string& recorded);

}  // namespace bakewell
