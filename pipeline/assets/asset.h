#pragma once

#include <any>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/engine.h"
#include "engine/receipts.h"

namespace bakewell {

class Build;

/// All that can change an asset. A declaration gives those that its manifest names, and building it adds the rest.
struct Inputs {
  Subject subject;
  Names sources;          ///< Files, beside its manifest.
  AssetIds needs;         ///< Assets without which it is not published.
  AssetIds uses;          ///< Other assets that shape it.
  Names source_patterns;  ///< Of files or folders. A file that comes to match one, or stops, changes it too.
  Box ground_area;        ///< Of a tile. Whatever carves there changes it.
  Box carved_area;        ///< Of a road: as far as it can carve.
};

/// What a run has found out about one asset.
struct Asset : Inputs {
  std::optional<Product> product;
  bool has_outputs = true;           ///< False for one that is only checked.
  bool serves_others = false;        ///< Nothing declares it, so it is published only with an asset that needs it.
  bool has_unknown_sources = false;  ///< A source that would name others could not be read.
  std::string street;                ///< The name that people know it by, which others may share.
  Location feature;                  ///< Where a file of many assets has it, if one does. Its findings are shown there.
  std::any facts;                    ///< Its kind's struct, where other assets or reports need it.
};

inline std::string with_street(const AssetId& id, const std::string& street) {
  return street.empty() ? id.text() : id.text() + " (" + street + ")";
}

/// In microseconds, roughly. It comes from the sources alone, so that every shard works out the same.
struct Cost {
  double fixed_us = 0;
  double us_a_source_byte = 0;
};

/// An asset as its manifest declares it, before any source is read, and the one task that builds it.
struct Declaration {
  Inputs inputs;
  /// Fills in an asset that starts as `inputs`.
  std::function<void(Build&, Asset&)> build;
  /// The task waits for these.
  AssetIds reads_facts_of;
  /// Nothing for an asset that shards leave to the last build.
  std::optional<Cost> cost;
  /// Whether the task waits for the finished world.
  bool reads_world = false;
  /// Where it will look, given a settled world. Its shard finishes the ground there.
  std::function<std::vector<Box>(Build&)> areas_read;
  /// So it is built again if a studio's check then rejects something. Its task must report no finding.
  bool lists_what_is_published = false;
};

/// A tile, road or junction that is still to be finished, once the world is settled.
struct Earthwork {
  AssetId asset;
  double cost_us = 0;
  Vec2 at;
  std::vector<Box> areas;
  bool is_ground = false;  ///< The others lie on it, and cannot be finished before it.
};

/// Facts of an asset whose published or stamped form no longer fits its ground.
struct Staleness {
  std::string cause;  ///< Completes "It is out of date: ...".
  std::optional<Vec2> at;
  bool is_stamped = false;  ///< It is made in an editor, so no build can mend it.
  Hash evidence;            ///< Of its stamp, and of the ground and files that it has now.
};

/// Facts of the file that a mesh, a clip or a texture is made from.
struct SourceName {
  std::string path;
};

/// Facts of a file that no asset is made from.
struct UnclaimedSource {
  std::string noun;  ///< Such as "model". Empty for a folder that cannot be listed.
};

/// Facts of an asset that would be published from a folder that `ignore` leaves out.
struct IgnoredSource {
  std::string path;
};

/// Facts of files that a wildcard would give one id, and so tells apart by their endings.
struct Namesakes {
  Names paths;
  bool is_published = false;  ///< Under that id, from when there was only one of them.
};

/// Facts of an asset that was published with its file's ending in its id, and has no namesake now.
struct LostNamesake {
  AssetId former_id;
};

/// Facts of files with the same bytes.
struct DuplicateSources {
  Names paths;
};

/// Facts of a studio's own check that gave no answer.
struct CheckFailure {
  std::string check;
  std::string cause;  ///< Starts with its program's name.
  std::string output;
  AssetIds unchecked;
};

/// Facts from `verify`: a step's result, or else a published file, that came out differently.
struct Difference {
  std::string step;
  std::string path;
  bool is_published = false;
  bool is_left_over = false;
};

}  // namespace bakewell
