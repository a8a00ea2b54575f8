#include "driver/changes.h"

#include <set>

#include "driver/selection.h"

#include <fmt/format.h>

#include <algorithm>

#include "assets/asset_kind.h"

namespace bakewell {
namespace {

constexpr UnitKind receipts_unit{"receipts"};
constexpr Index<Receipts> receipts_input{"receipts to judge"};

/// A dry run leaves out the files of a last step that is not cached, or gives them no hash.
bool has_known_files(const Product& product) {
  const auto is_unknown = [](const OutputFile& file) { return file.blob == Hash{}; };
  return !product.files.empty() && std::none_of(product.files.begin(), product.files.end(), is_unknown);
}

void validate_receipts_in_unit(Build& build) {
  const Receipts which = build.graph.first(receipts_input).value();
  if (which == Receipts::none || (which == Receipts::of_held && !build.diagnostics.holds_any())) return;
  const Changes changes(build);
  for (const auto& [id, asset] : build.assets()) {
    // One that can no longer be built at all has a finding that says more.
    if (!traits_of(id)->goes_stale || !asset.has_product || !asset.has_outputs) continue;
    if (which == Receipts::of_held && !build.is_held(id)) continue;
    const Change change = changes.of(id);
    if (change.ground_moved) build.diagnostics.validate(asset.subject, Staleness{listed(change.reasons, 4), change.at});
  }
}

}  // namespace

const Receipt* Changes::receipt_of(const AssetId& id) const {
  const auto [entry, added] = receipts_.try_emplace(id);
  if (added) entry->second = read_receipt(join_path(build_.settings.root, build_.settings.output), id);
  return entry->second ? &*entry->second : nullptr;
}

const std::vector<ReadId>& Changes::broken_reads(const AssetId& id) const {
  const auto [entry, added] = broken_reads_.try_emplace(id);
  std::vector<ReadId>& broken = entry->second;
  const Asset* asset = build_.find(id);
  const Receipt* receipt = receipt_of(id);
  if (!added || asset == nullptr || receipt == nullptr) return broken;
  const std::vector<ReadId> changed =
      asset->product ? changed_reads(receipt->reads, asset->product->reads) : std::vector<ReadId>{};
  for (const Read& read : receipt->reads) {
    if (asset->product && !std::binary_search(changed.begin(), changed.end(), read.id)) continue;
    // An asset that could not be built has had no survey.
    if (!asset->product && is_read_of_survey(read.id)) continue;

    // What it merely no longer reads says nothing of the ground.
    if (!build_.engine.holds_on_any_checkout(read)) broken.push_back(read.id);
  }
  return broken;
}

ChangeCauses Changes::causes_of(const AssetId& id) const {
  if (!traits_of(id)->needs_world || broken_reads(id).empty()) {
    ChangeCauses causes;
    for (const ReadId& read : broken_reads(id)) causes.others.push_back(describe_changed_read(read));
    return causes;
  }
  const ReceiptComparison receipts{
      .broken_reads = [&](const AssetId& other) -> const std::vector<ReadId>& { return broken_reads(other); },
      .is_published = [&](const AssetId& other) { return receipt_of(other) != nullptr; },
      .bounds =
          [&](const AssetId& other) {
            const auto& product = build_.find(other)->product;
            return product ? product->bounds : Box{};
          }};
  return causes_in_world(build_.world(), receipts, id);
}

Names Changes::stale_findings(const AssetId& id) const {
  Names messages;
  for (const Finding& finding : build_.diagnostics.findings_of(id)) {
    if (entry_of(finding.rule).topic == RuleEntry::Topic::staleness) messages.push_back(finding.message);
  }
  return messages;
}

AssetIds Changes::abandoned() const {
  AssetIds ids = receipted_assets(join_path(build_.settings.root, build_.settings.output));
  std::erase_if(ids, [&](const AssetId& id) {
    const Asset* asset = build_.find(id);
    return asset != nullptr && asset->has_outputs;
  });
  return ids;
}

Change Changes::of(const AssetId& id) const {
  const Asset& asset = *build_.find(id);
  // What publishes nothing has no receipt. If it has a stamp, that has been judged already.
  if (!asset.has_outputs) return {stale_findings(id)};
  const Receipt* receipt = receipt_of(id);
  if (receipt == nullptr) return build_.is_publishable(id) ? Change{{"it has not been published"}} : Change{};

  Change change;
  const auto note_if_altered = [&](const OutputFile& file) {
    if (!build_.engine.file_hashes().holds(join_path(build_.settings.output, file.path), file.blob))
      change.reasons.push_back(file.path + " was altered or removed");
  };
  bool output_differs = !build_.is_publishable(id) || !asset.product || asset.product->files.empty();
  std::set<std::string> unknown_paths;
  for (const OutputFile& file : asset.product ? asset.product->files : std::vector<OutputFile>{}) {
    const bool as_receipted = contains(receipt->wrote, file);
    output_differs = output_differs || !as_receipted;
    if (as_receipted) note_if_altered(file);
    if (file.blob == Hash{}) unknown_paths.insert(file.path);
  }
  for (const OutputFile& file : asset.product ? receipt->wrote : std::vector<OutputFile>{}) {
    if (asset.product->files.empty() || unknown_paths.contains(file.path)) note_if_altered(file);
  }
  if (!output_differs) return change;
  ChangeCauses causes = causes_of(id);
  for (const auto& [tile, area] : causes.ground) {
    change.reasons.push_back(
        fmt::format("{} changed between {} and {}", tile, place_text(area.low), place_text(area.high)));
    change.ground_moved = true;
    change.at = area.centre();
  }
  sort_unique(causes.others);
  append(change.reasons, causes.others);
  if (asset.product && asset.product->settings != receipt->settings) {
    change.reasons.push_back(fmt::format("its settings at {}:{}, or the rules for it, changed",
                                         asset.subject.where.file, asset.subject.where.line));
  }
  if (!build_.is_publishable(id))
    change.reasons.emplace_back("it or something that it needs has an error, so it is to be withdrawn");
  if (change.reasons.empty() && asset.product && !asset.product->files.empty()) {
    constexpr size_t most_named = 5;
    const Names changed = changed_under(asset);
    change.is_only_uncached = changed.empty() && !has_known_files(*asset.product);
    change.reasons.push_back(changed.empty() ? "something that it joins or uses changed"
                                             : "it uses " + listed(changed, most_named) + ", which changed");
    if (change.is_only_uncached) change.reasons.back() += ", or another machine built it";
  }
  return change;
}

Names Changes::changed_under(const Asset& asset) const {
  Names changed;
  AssetIds open = assets_under(asset);
  for (std::set<AssetId> seen; !open.empty();) {
    const Asset* other = build_.find(open.back());
    open.pop_back();
    if (other == nullptr || !other->has_outputs || !other->product || !seen.insert(other->subject.asset).second)
      continue;
    const Receipt* receipt = receipt_of(other->subject.asset);
    const auto is_as_published = [&](const OutputFile& file) { return contains(receipt->wrote, file); };
    const auto has_cause_to_differ = [&] {
      const Change own = of(other->subject.asset);
      return !own.reasons.empty() && !own.is_only_uncached;
    };
    const std::vector<OutputFile>& files = other->product->files;
    const bool can_compare = receipt != nullptr && has_known_files(*other->product);
    if (can_compare ? !std::all_of(files.begin(), files.end(), is_as_published) : has_cause_to_differ())
      changed.push_back(other->subject.asset.text());
    append(open, other->needs);
  }
  sort_unique(changed);
  return changed;
}

void validate_receipts(Build& build, Receipts which) {
  build.graph.set_input(receipts_input, which);
  build.graph.update_one(receipts_unit, "", [&] { validate_receipts_in_unit(build); });
}

}  // namespace bakewell
