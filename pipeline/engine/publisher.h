#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry.h"
#include "core/hash.h"
#include "core/text.h"
#include "engine/engine.h"
#include "engine/task_graph.h"

namespace bakewell {

inline constexpr const char* index_name = "index.json";

struct OutputFile {
  std::string path;  ///< From the output folder.
  Hash blob;

  friend bool operator==(const OutputFile&, const OutputFile&) = default;

  /// So that a cached result that would write anywhere else is a miss.
  void check() const {
    if (name_fault(path)) throw FormatError("a result names a file that Bakewell would not write");
  }
};

using NamedPoints = std::map<std::string, std::vector<Vec3>>;

/// All that one asset publishes.
struct Product {
  AssetId asset;
  std::vector<OutputFile> files;
  Box bounds;  ///< Empty for an asset with no place in the world.
  Hash settings;
  std::vector<Read> reads;
  NamedPoints points;  ///< For later builds, which find them in its receipt.
};

/// What an asset read and wrote when it was published.
struct Receipt {
  AssetId asset;
  Hash settings;
  std::vector<Read> reads;
  std::vector<OutputFile> wrote;
  NamedPoints points;
};

/// Brings the output folder into line with `products`, with a receipt for each and an index of all.
///
/// Earlier outputs of the assets that `in_scope` accepts are withdrawn unless they are among the products. Those of
/// other assets stay, and so does any file that Bakewell did not write. Returns how many files changed.
size_t publish(Engine& engine, const std::string& output_folder, const std::vector<const Product*>& products,
               const std::function<bool(const AssetId& asset)>& in_scope, const Progress& progress);

/// Every file that publishing those products would leave, receipts and index included, with its asset and hash.
std::map<std::string, std::pair<AssetId, Hash>> files_to_publish(const std::vector<const Product*>& products);

/// Nothing if it is absent or cannot be read.
std::optional<Receipt> read_receipt(const std::string& output_folder, const AssetId& asset);
/// The assets that have a receipt: those of one kind, or all.
AssetIds receipted_assets(const std::string& output_folder, std::optional<IdKind> kind = {});

/// The reads that were added, lost or changed.
std::vector<ReadId> changed_reads(std::vector<Read> before, std::vector<Read> after);

/// Reads as a JSON object of hashes by name, as receipts and stamps hold them.
std::map<std::string, std::string> hex_by_name(const std::vector<Read>& reads);

}  // namespace bakewell
