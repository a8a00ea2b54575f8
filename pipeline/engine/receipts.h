#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>
#include "core/geometry.h"
#include "core/hash.h"
#include "core/paths.h"
#include "core/text.h"

namespace bakewell {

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

/// The text of a receipt or an index, or none if it is absent. Throws MachineError if it cannot be read.
std::string read_record(const std::string& path);

/// From the output folder.
std::string receipt_path(const AssetId& asset);
std::string receipt_text(const Product& product);

/// Nothing if it is absent or damaged.
std::optional<Receipt> read_receipt(const std::string& output_folder, const AssetId& asset);
/// The assets that have a receipt: those of one kind, or all.
AssetIds receipted_assets(const std::string& output_folder, std::optional<IdKind> kind = {});

/// The reads that were added, lost or changed.
std::vector<ReadId> changed_reads(std::vector<Read> before, std::vector<Read> after);

/// Reads as a JSON object of hashes by name, as receipts and stamps hold them.
std::map<std::string, std::string> hex_by_name(const std::vector<Read>& reads);

}  // namespace bakewell
