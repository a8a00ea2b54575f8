#pragma once

#include "sources/new_project.h"

namespace bakewell {

/// For `init`, in a project with a world: a network for each map that no network has.
void adopt_networks(NewProject& project);

}  // namespace bakewell
