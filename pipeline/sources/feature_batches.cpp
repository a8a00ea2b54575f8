#include "sources/feature_batches.h"

#include <iterator>

#include "engine/task_graph.h"

namespace bakewell {
namespace {

constexpr size_t usual_batch_size = 64;

using Features = std::optional<std::vector<GeoFeature>>;

Features parse_batch(StepContext& /*step*/, const Unkeyed<FeatureTexts>& texts, const std::vector<Hash>& /*hashes*/) {
  return parse_features(texts.value);
}

constexpr Step parse_step({"parse", 1}, parse_batch);

struct Batch {
  FeatureTexts texts;
  std::vector<Hash> hashes;
};

/// Content-defined chunking: a feature's own text says whether it ends a batch, so an edit moves no other border.
std::vector<Batch> batches_of(const FeatureTexts& texts) {
  std::vector<Hash> hashes(texts.size());
  in_parallel_batches(texts.size(), [&](size_t i) { hashes[i] = hash_bytes(texts[i]); });
  std::vector<Batch> batches;
  for (size_t i = 0; i < texts.size(); ++i) {
    if (i == 0 || hashes[i - 1].bytes[0] % usual_batch_size == 0) batches.emplace_back();
    batches.back().texts.push_back(texts[i]);
    batches.back().hashes.push_back(hashes[i]);
  }
  return batches;
}

}  // namespace

FeatureParser parser_in_batches(Engine& engine, const AssetId& asset) {
  return [&engine, asset](const FeatureTexts& texts) -> Features {
    const std::vector<Batch> batches = batches_of(texts);
    std::vector<Features> parsed(batches.size());
    in_parallel(batches.size(), [&](size_t i) {
      parsed[i] = engine.run(asset, parse_step, {batches[i].texts}, batches[i].hashes).value;
    });
    std::vector<GeoFeature> all;
    all.reserve(texts.size());
    for (Features& batch : parsed) {
      if (!batch) return std::nullopt;
      std::move(batch->begin(), batch->end(), std::back_inserter(all));
    }
    return all;
  };
}

}  // namespace bakewell
