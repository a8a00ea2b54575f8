#pragma once

#include <any>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/engine.h"
#include "engine/receipts.h"

namespace bakewell {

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
  std::string alias;                 ///< The name that people know it by, which others may share.
  Location feature;                  ///< Where a file of many assets has it, if one does. Its findings are shown there.
  std::any facts;                    ///< Its kind's struct. It is empty unless this run has made the asset.
};

/// What the list of all assets says of one. An edit of a source seldom changes it, so few edits disturb the units that
/// go through that list.
struct ListedAsset : Inputs {
  bool has_product = false;
  bool has_outputs = true;
  bool has_unknown_sources = false;
  std::string alias;
};

inline std::string with_alias(const AssetId& id, const std::string& alias) {
  return alias.empty() ? id.text() : id.text() + " (" + alias + ")";
}

/// In microseconds, roughly. It comes from the sources alone, so that every shard works out the same.
struct Cost {
  double fixed_us = 0;
  double us_a_source_byte = 0;
};

/// An asset as its manifest declares it, before any source is read. `AssetKind::build` makes it.
struct Declaration {
  Inputs inputs;
  /// What its kind wants to be handed back then, as `to_bytes` gives it. With all that it needs here, the asset's task
  /// need not load the project.
  std::string entry;
  /// The task waits for these.
  AssetIds reads_facts_of;
  /// Nothing for an asset that shards leave to the last build.
  std::optional<Cost> cost;
  /// Whether its task needs the terrain and the roads.
  bool reads_world = false;
  /// It is made after all the others, and again if a studio's check then rejects one. It must report no finding.
  bool lists_what_is_published = false;
  /// A task of its own would cost more than to make it, so it shares one. It may neither wait nor be waited for.
  bool is_brief = false;
};

/// A file of the output folder that no asset owns, and that is written before the rest.
struct HiddenFile {
  std::string name;
  std::string text;  ///< Empty if there is to be no such file.
};
inline constexpr Index<HiddenFile> hidden_files_index{"hidden files"};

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

/// Facts of a file that a wildcard can give no id.
struct MisnamedSource {
  std::string fault;  ///< Of that id, as `name_fault` gives it. Empty if it has a twin.
  std::string twin;   ///< A file whose id would differ from it only in letter case.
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
