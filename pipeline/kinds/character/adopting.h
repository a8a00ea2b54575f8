#pragma once

#include "sources/new_project.h"

namespace bakewell {

/// Declares a character for each body that has none, with `outfits: auto` and the clips that fit it. The meshes and the
/// clips must have been adopted.
void adopt_characters(NewProject& project);

}  // namespace bakewell
