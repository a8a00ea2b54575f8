#pragma once

#include <string_view>

#include "core/text.h"

namespace bakewell {

/// Those of the other assets that a binary asset refers to. Its header lists them, so no object is read.
/// Throws FormatError.
Names guids_in_unity_binary(std::string_view bytes);

/// The editor's own resources have GUIDs that start with sixteen zeros, as the GUID of nothing does.
inline bool is_built_into_unity(std::string_view guid) { return guid.starts_with("0000000000000000"); }

}  // namespace bakewell
