#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>
#include "engine/file_hashes.h"
#include "engine/output_clash.h"
#include "engine/output_index.h"
#include "engine/receipts.h"

namespace bakewell {

struct PublishingTerms {
  std::string root;
  std::string output_folder;  ///< From the root.
  /// Whether an asset's earlier outputs are to be withdrawn, unless they are among the products.
  std::function<bool(const AssetId& asset)> in_scope;
  std::function<bool(const AssetId& asset)> is_declared;
  /// The assets that are made from a file, by whatever path. An empty id stands for the project itself.
  std::function<AssetIds(const std::string& whole_path)> readers_of;
  /// The user has said that files which are in the way may be set aside. No source ever is.
  bool overwrites = false;
};

/// All that publishing would do, worked out before any of it is done. Paths are from the output folder.
struct Publication {
  OutputIndex index;                            ///< As it will be.
  std::string index_text;                       ///< Empty if the file is to stay as it is.
  std::map<std::string, std::string> receipts;  ///< The texts of those in `index`. Other files come from blobs.
  OutputIndex to_write;
  OutputIndex to_remove;
  Names to_set_aside;  ///< Of those two, each that holds what Bakewell did not write.
  Ledger ledger;       ///< As it was.
  std::vector<OutputClash> clashes;
  bool had_clashes = false;  ///< Its caller sets this, even where it has since left their assets out.
};

/// This is the one place that decides what Bakewell may write and remove in an output folder. It changes nothing.
/// The plan may be carried out only if its clashes are all `altered_file`.
Publication plan_publication(FileHashes& hashes, const PublishingTerms& terms,
                             const std::vector<const Product*>& products);

/// The same for only those assets, whose receipts say what they have published. `products` are among them. Its
/// `index` and `ledger` have only their files, and it has no `index_text`.
///
/// It holds only if no other asset's outputs, and no links, lie in their way. The caller must know that. Gives
/// nothing where only the whole index can tell: if a receipt is damaged, or an earlier file is to stay.
std::optional<Publication> plan_part_of_publication(FileHashes& hashes, const PublishingTerms& terms,
                                                    const AssetIds& assets,
                                                    const std::vector<const Product*>& products);

}  // namespace bakewell
