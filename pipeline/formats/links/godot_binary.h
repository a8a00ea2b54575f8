#pragma once

#include <string_view>

#include "formats/links/file_links.h"

namespace bakewell {

inline bool is_godot_binary(std::string_view bytes) { return bytes.starts_with("RSRC") || bytes.starts_with("RSCC"); }

/// Its own UID and its external resources, which its header lists. Throws FormatError.
FileLinks read_godot_binary(std::string_view bytes);

}  // namespace bakewell
