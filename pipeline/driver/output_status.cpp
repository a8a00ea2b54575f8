#include "driver/output_status.h"

#include <algorithm>

#include "core/encoding.h"
#include "core/groups.h"
#include "core/paths.h"
#include "os/real_files.h"
#include "sources/files_in_use.h"

namespace bakewell {
namespace {

/// What the last plan for the whole folder has shown, and the plans since have kept true.
struct Agreement {
  Hash index;
  EntryKind index_entry = EntryKind::nothing;
  size_t receipt_count = 0;  ///< A receipt that is lost could not tell what to withdraw.

  friend bool operator==(const Agreement&, const Agreement&) = default;
};

constexpr Index<std::optional<Agreement>> agreement_input{"agreement"};

/// By asset, for those that have outputs.
constexpr Index<bool> owners_index{"owners"};
constexpr UnitKind status_unit{"output status"};

/// By asset. They are in the index and in no receipt.
constexpr Index<Box> bounds_index{"bounds"};
/// It does nothing. It follows all that an asset's lines in the index show, and is left stale until those are written.
constexpr UnitKind unindexed_unit{"lines of the index"};

/// By path in folded case.
constexpr Index<bool> places_index{"places"};
constexpr UnitKind place_unit{"place"};

/// By path.
constexpr Index<bool> folders_index{"folders"};
constexpr UnitKind folder_unit{"folder"};

constexpr Index<AssetId> differing_index{"differing outputs"};
constexpr Index<bool> doubts_index{"doubts"};
/// By asset, the hash of its receipt.
constexpr Index<Hash> receipted_index{"receipted assets"};
constexpr UnitKind receipt_list_unit{"list of receipts"};
constexpr Index<size_t> receipt_count_index{"count of receipts"};
constexpr Index<AssetId> receipts_with_endings_index{"receipts with endings"};

std::string whole_output_path(const Build& build, const std::string& path) {
  return join_path(join_path(build.settings.root, build.settings.output), path);
}

Hash hash_of_output(Build& build, const std::string& path) {
  return build.engine.file_hashes().of(join_path(build.settings.output, path));
}

void look_for_shared_place(Build& build, const std::string& place) {
  if (build.graph.entries(places_index, place).size() > 1) build.graph.put(doubts_index, "", true);
}

/// A link could make two paths one, and an output may want to be a file where others want a folder.
void look_for_odd_folder(Build& build, const std::string& folder) {
  if (!build.graph.has(folders_index, folder)) return;
  for (std::string above = folder; !above.empty(); above = folder_of(above)) {
    const EntryKind entry = entry_at(whole_output_path(build, above));
    if ((entry != EntryKind::nothing && entry != EntryKind::folder) ||
        build.graph.has(places_index, folded_case(above)))
      build.graph.put(doubts_index, "", true);
  }
}

bool is_in_place(Build& build, const Product& product, const Hash& receipt) {
  const auto is_there = [&](const OutputFile& file) { return hash_of_output(build, file.path) == file.blob; };
  return std::all_of(product.files.begin(), product.files.end(), is_there) &&
         receipt == hash_bytes(receipt_text(product));
}

bool may_clash_by_itself(Build& build, const AssetId& id, const Product* product) {
  const PublishingTerms terms{
      .root = build.settings.root,
      .output_folder = build.settings.output,
      .in_scope = [](const AssetId&) { return true; },
      .is_declared = [&](const AssetId& other) { return build.find(other) != nullptr; },
      .readers_of = [&](const std::string& path) { return FilesInUse(build).readers_of(path); }};
  const auto products = product != nullptr ? std::vector{product} : std::vector<const Product*>{};
  const auto plan = plan_part_of_publication(build.engine.file_hashes(), terms, {id}, products);
  return !plan || !plan->clashes.empty();
}

void compare_outputs(Build& build, const AssetId& id) {
  const bool is_owner = build.graph.has(owners_index, id.text());
  const bool is_check = build.goal == Goal::check;
  if (is_check && is_owner && !is_taken(join_path(build.settings.root, build.settings.output))) return;
  const Hash receipt = hash_of_output(build, receipt_path(id));
  if (receipt == Hash{} && !is_owner) return UnitRun::current()->forget_reads();
  if (receipt != Hash{}) build.graph.put(receipted_index, id.text(), receipt);
  if (build.is_held(id)) return;
  const Product* product = product_to_publish(build, id);
  if (product != nullptr ? is_in_place(build, *product, receipt) : receipt == Hash{}) return;
  if (!is_check) {
    build.graph.put(differing_index, "", id);
  } else if (may_clash_by_itself(build, id, product)) {
    build.graph.put(doubts_index, "", true);
  }
}

Agreement state_of_folder(Build& build) {
  return {hash_of_output(build, index_name), entry_at(whole_output_path(build, index_name)),
          build.graph.key_count(receipted_index)};
}

}  // namespace

void follow_outputs(Build& build) {
  Graph& graph = build.graph;
  graph.follow(owners_index, status_unit);
  graph.follow(bounds_index, unindexed_unit);
  if (build.goal != Goal::check) graph.follow(receipted_index, unindexed_unit);
  graph.follow(places_index, place_unit, 2);
  graph.follow(folders_index, folder_unit);
}

void put_outputs(Build& build, const Asset& asset) {
  if (!asset.has_outputs) return;
  const AssetId& id = asset.subject.asset;
  build.graph.put(owners_index, id.text(), true);
  if (!asset.product) return;
  if (!asset.product->bounds.empty() && build.goal != Goal::check)
    build.graph.put(bounds_index, id.text(), asset.product->bounds);
  Names paths{receipt_path(id)};
  for (const OutputFile& file : asset.product->files) paths.push_back(file.path);
  Names folders;
  for (const std::string& path : paths) {
    build.graph.put(places_index, folded_case(path), true);
    folders.push_back(folder_of(path));
  }
  sort_unique(folders);
  for (const std::string& folder : folders) build.graph.put(folders_index, folder, true);
}

void update_list_of_receipts(Build& build) {
  build.graph.update_one(receipt_list_unit, "", [&] {
    const AssetIds ids = receipted_assets(join_path(build.settings.root, build.settings.output));
    build.graph.put(receipt_count_index, "", ids.size());
    for (const AssetId& id : ids) {
      if (!extension_of(id.text()).empty()) build.graph.put(receipts_with_endings_index, "", id);
    }
  });
}

AssetIds receipted_ids_with_endings(const Build& build) { return build.graph.entries(receipts_with_endings_index); }

void update_output_status(Build& build) {
  Graph& graph = build.graph;
  graph.update(place_unit, [&](const std::string& place) { look_for_shared_place(build, place); });
  graph.update(folder_unit, [&](const std::string& folder) { look_for_odd_folder(build, folder); });
  graph.update(status_unit, [&](const std::string& id) { compare_outputs(build, AssetId::from_text(id)); });
}

bool only_compares_outputs(const std::string& unit_kind) {
  return contains(
      Names{status_unit.name, unindexed_unit.name, place_unit.name, folder_unit.name, receipt_list_unit.name},
      unit_kind);
}

const Product* product_to_publish(const Build& build, const AssetId& id) {
  const Asset* asset = build.find(id);
  const bool is_published = asset != nullptr && asset->has_outputs && build.is_publishable(id) && !build.is_held(id);
  return is_published && asset->product ? &*asset->product : nullptr;
}

std::optional<AssetIds> assets_to_plan_for(Build& build) {
  Graph& graph = build.graph;
  const auto agreed = graph.first(agreement_input).value_or(std::nullopt);
  if (!agreed || agreed->index != hash_of_output(build, index_name) || is_taken(whole_output_path(build, journal_name)))
    return std::nullopt;
  update_output_status(build);
  const bool has_unknown_receipt = graph.first(receipt_count_index) != graph.key_count(receipted_index);
  if (*agreed != state_of_folder(build) || has_unknown_receipt || graph.has(doubts_index)) return std::nullopt;
  AssetIds assets = graph.entries(differing_index);
  for (const std::string& id : graph.stale_keys(unindexed_unit)) assets.push_back(AssetId::from_text(id));
  sort_unique(assets);
  return assets;
}

void agree_with_folder(Build& build, const OutputIndex& index) {
  Graph& graph = build.graph;
  if (!graph.is_kept()) return;
  update_output_status(build);
  graph.update(unindexed_unit, [](const std::string&) {});
  // An asset that was gone before the graph was made has no unit to keep watch on its files.
  const auto is_watched = [&](const auto& item) { return graph.has(receipted_index, item.second.asset.text()); };
  if (!std::all_of(index.begin(), index.end(), is_watched)) return disagree_with_folder(build);
  graph.set_input(agreement_input, std::optional(state_of_folder(build)));
}

void disagree_with_folder(Build& build) {
  if (build.graph.is_kept()) build.graph.set_input(agreement_input, {});
}

}  // namespace bakewell
