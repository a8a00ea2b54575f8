#pragma once

#include "assets/build.h"

namespace bakewell {

void follow_groups(Graph& graph);
/// Runs the stale units that each make the proxy of a group, from the smallest groups to the largest.
void update_groups(Build& build);

}  // namespace bakewell
