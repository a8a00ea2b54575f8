#pragma once

#include <string_view>

#include "formats/links/file_links.h"

namespace bakewell {

// Each gives a `slot` to those of a file's links that it uses as textures of materials. Where it uses one in two ways,
// or in a way that is not known, that link is left with none.

/// Of a material or a terrain layer, as text.
void find_unity_slots(std::string_view text, FileLinks& file);

/// Of a scene or a resource, as text. Its links must still be one for each `ext_resource`, at that one's line.
void find_godot_slots(std::string_view text, FileLinks& file);

}  // namespace bakewell
