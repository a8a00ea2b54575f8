#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/geometry.h"
#include "core/hash.h"
#include "core/text.h"
#include "engine/engine.h"
#include "engine/task_graph.h"

namespace bakewell {

struct OutputFile {
  std::string path;  ///< From the output folder.
  Hash blob;
};

/// All that one asset publishes.
struct Product {
  std::string asset;
  std::vector<OutputFile> files;
  Box bounds;  ///< Empty for an asset with no place in the world.
  Hash settings;
  std::vector<Read> reads;
};

/// What an asset read and wrote when it was published.
struct Receipt {
  std::string asset;
  Hash settings;
  std::vector<Read> reads;
  std::vector<Read> wrote;
};

/// Brings the output folder into line with `products`, with a receipt for each and an index of all.
///
/// Earlier outputs of the assets that `in_scope` accepts are withdrawn unless they are among the products. Those of
/// other assets stay, and so does any file that Bakewell did not write. Returns how many files changed.
size_t publish(Engine& engine, const std::string& output_folder, const std::vector<Product>& products,
               const std::function<bool(const std::string& asset)>& in_scope, const Progress& progress);

/// The receipts in an output folder, but for any that cannot be read.
std::vector<Receipt> read_receipts(const std::string& output_folder);

}  // namespace bakewell
