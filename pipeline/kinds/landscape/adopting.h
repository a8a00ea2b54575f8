#pragma once

#include <string>

#include "assets/new_project.h"

// What `init` makes of heightmaps and their tiles.

namespace bakewell {

bool adopt_height_file(const std::string& path, NewProject& project);
void finish_adopting_landscapes(NewProject& project);

}  // namespace bakewell
