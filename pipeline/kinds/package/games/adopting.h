#pragma once

#include "manifest/project.h"
#include "sources/new_project.h"

namespace bakewell {

// Finding Unity and Godot projects that no manifest declares.

/// Such as `Library`, in each Unity project.
Names folders_made_by_unity(const Project& project);

/// For `init`.
void adopt_games(NewProject& project);

}  // namespace bakewell
