#pragma once

#include "assets/reference_graph.h"

namespace bakewell {

/// Of Unreal's packages, and of the files of every game.
ReferenceGraph graph_of_games(const Project& project);

}  // namespace bakewell
