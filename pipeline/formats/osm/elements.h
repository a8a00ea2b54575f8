#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry.h"

// OpenStreetMap's data, as any of its forms holds it.

namespace bakewell {

enum class OsmType { node, way, relation };

/// Nothing for any other word.
std::optional<OsmType> osm_type_named(std::string_view word);

/// In ten-millionths of a degree, as the map itself keeps places, so that every form gives the same.
struct OsmPlace {
  int32_t longitude = 0;
  int32_t latitude = 0;

  /// Throws FormatError at a place that is not on Earth.
  static OsmPlace at(double longitude_deg, double latitude_deg);
  Vec2 degrees() const { return {longitude / 1e7, latitude / 1e7}; }
  friend bool operator==(const OsmPlace&, const OsmPlace&) = default;
};

/// Of two copies of an element, the greater is the later.
struct OsmRevision {
  uint32_t version = 0;    ///< 0 where the file has none.
  bool is_edited = false;  ///< In an editor, and not yet uploaded.
  bool is_deleted = false;

  friend auto operator<=>(const OsmRevision&, const OsmRevision&) = default;
};

struct OsmWayNode {
  int64_t id = 0;
  std::optional<OsmPlace> place;
};

struct OsmMember {
  OsmType type = OsmType::node;
  int64_t id = 0;
  std::string role;

  friend bool operator==(const OsmMember&, const OsmMember&) = default;
};

struct OsmElement {
  OsmType type = OsmType::node;
  int64_t id = 0;
  OsmRevision revision;
  std::map<std::string, std::string> tags;
  std::optional<OsmPlace> place;   ///< Of a node.
  std::vector<OsmWayNode> nodes;   ///< Of a way.
  std::vector<OsmMember> members;  ///< Of a relation.
};

/// Gives the next bytes of a file: as many as are asked for, or fewer at its end.
using ReadBytes = std::function<std::string(size_t count)>;

/// What one pass over a file is for.
struct OsmPass {
  bool wants_nodes = true;  ///< Else it wants the ways and relations.
  std::function<void(OsmElement&)> visit;

  bool wants(OsmType type) const { return wants_nodes == (type == OsmType::node); }
};

/// Each throws FormatError.
void read_osm_xml(const ReadBytes& read, const OsmPass& pass);
void read_osm_pbf(const ReadBytes& read, const OsmPass& pass);
void read_overpass_json(const ReadBytes& read, const OsmPass& pass);

/// Throws FormatError if it tells of an error. Overpass then ends its answer in good form, with the rest missing.
void check_overpass_remark(std::string_view remark);

}  // namespace bakewell
