#pragma once

#include <functional>
#include <vector>

#include "formats/osm/elements.h"

namespace bakewell {

/// The part of a file that lies in an area. It holds the latest copy of each element, unless that is deleted, and each
/// list is in the order of ids. So the order of the file, and what it repeats, make no difference.
struct OsmMap {
  std::vector<OsmElement> nodes;  ///< Those that have tags.
  /// With each place that the file gives their nodes. Those for which it gives none are here too.
  std::vector<OsmElement> ways;
  std::vector<OsmElement> relations;  ///< Those with one of those nodes or ways, or a node of those ways.
  bool has_ways_elsewhere = false;
  bool has_nodes_elsewhere = false;
};

/// Is called for each pass over a file.
using OpenBytes = std::function<ReadBytes()>;

/// Each file is XML, PBF or Overpass's JSON, by its content, and together they are one map. Throws FormatError.
OsmMap read_osm_map(const std::vector<OpenBytes>& files, const Box& area_deg);

}  // namespace bakewell
