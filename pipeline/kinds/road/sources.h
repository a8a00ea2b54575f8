#pragma once

#include <vector>

#include "assets/build.h"
#include "kinds/road/rejoining.h"
#include "kinds/road/spec.h"

namespace bakewell {

/// Where a road comes from, as an asset with no product.
Asset declared_road(const Build& build, const std::string& name);

bool is_road_declared(const Build& build, const std::string& name);

/// Those that its map gave a road which an edit has moved, by the roads' names.
std::vector<MappedJunction> mapped_junctions_of(const Build& build, const std::string& name);

void follow_networks(Graph& graph);

/// Runs the stale units that read the manifests' roads and the networks' files, and hands each road on to be settled.
void read_roads(Build& build);

}  // namespace bakewell
