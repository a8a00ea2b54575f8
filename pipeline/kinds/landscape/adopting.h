#pragma once

#include "sources/new_project.h"

namespace bakewell {

/// Declares each heightmap, and each set of tiles, that holds more than 8 bits of grey or is called one.
void adopt_landscapes(NewProject& project);

}  // namespace bakewell
