#pragma once

#include "assets/build.h"

namespace bakewell {

void follow_contents(Graph& graph);

/// For the unit that has made an asset: lists its files by their content.
void put_contents(Build& build, const Asset& asset);

/// Reports the files that have the same content.
void validate_duplicates(Build& build);

}  // namespace bakewell
