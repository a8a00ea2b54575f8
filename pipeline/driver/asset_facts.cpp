#include "driver/asset_facts.h"

#include "assets/asset_kind.h"
#include "core/json.h"
#include "driver/selection.h"

namespace bakewell {

bool has_facts(const Asset& asset) { return asset.product.has_value(); }

std::string facts_text(Build& build, const Asset& asset) {
  const AssetId& id = asset.subject.asset;
  Json sources = Json::array();
  Json hashes = Json::object();
  for (const std::string& path : asset.sources) {
    // Some were only looked for.
    const Hash hash = hashes.contains(path) ? Hash{} : build.engine.file_hashes().of_source(path);
    if (hash == Hash{}) continue;
    sources.push_back(path);
    hashes[path] = hash.hex();
  }
  Json facts{{"id", id.text()},
             {"kind", id.kind_word()},
             {"sources", sources},
             {"source_hashes", hashes},
             {"uses", texts_of(assets_under(asset))}};
  if (!has_facts(asset)) {
    facts["failed"] = true;
    return compact_json(facts);
  }
  if (const Box& area = asset.product->bounds; !area.empty())
    facts["area"] = {round_mm(area.low.x), round_mm(area.low.y), round_mm(area.high.x), round_mm(area.high.y)};
  kind_of(id)->describe(build, asset, facts);
  return compact_json(facts);
}

std::string facts_document(const Names& texts_of_assets) {
  return "{\"version\": 1, \"assets\": [\n" + joined(texts_of_assets, ",\n") + "\n]}\n";
}

}  // namespace bakewell
