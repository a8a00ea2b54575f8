#pragma once

#include <map>
#include <string>
#include <vector>
#include "core/geometry.h"
#include "core/hash.h"

namespace bakewell {

inline constexpr const char* index_name = "index.json";
/// Lists the files that a build is about to write, in case it is killed before it writes the index.
inline constexpr const char* journal_name = ".partial/journal";

struct IndexEntry {
  AssetId asset;
  Hash hash;
  Box bounds;
};

/// By path from the output folder. Only a journal has a path twice.
using OutputIndex = std::multimap<std::string, IndexEntry>;

std::string index_text(const OutputIndex& index);

/// An index's text with the entries `before` replaced by those `after`, as `index_text` would write the whole. It
/// parses only the lines near them. Nothing unless the text lists just `before` at all those paths.
std::optional<std::string> spliced_index_text(const std::string& text, const OutputIndex& before,
                                              const OutputIndex& after);

/// Adds an asset's receipt and the files that it lists, if it has one.
void add_receipted_files(const std::string& output_folder, const AssetId& asset, OutputIndex& index);

/// What Bakewell is known to have written in an output folder. Nothing else there is its own.
struct Ledger {
  /// From the index, even one with a merge conflict, and from the receipts that it leaves out.
  OutputIndex published;
  /// What killed builds were about to write. Such a path is Bakewell's only if it has that content.
  OutputIndex planned;
  /// There is a file in the index's place that this Bakewell cannot have written.
  bool index_is_foreign = false;

  bool knows_content(const std::string& path, const Hash& hash) const;
};

/// `known_index` saves parsing, where the index is known to be that one.
Ledger read_ledger(const std::string& output_folder, const OutputIndex* known_index = nullptr);

}  // namespace bakewell
