#pragma once

#include "engine/engine.h"
#include "formats/geojson.h"

namespace bakewell {

/// Parses a GeoJSON file in batches, each a cached step of that asset. An edit then parses only its own batch.
FeatureParser parser_in_batches(Engine& engine, const AssetId& asset);

}  // namespace bakewell
