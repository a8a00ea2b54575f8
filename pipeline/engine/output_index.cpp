#include "engine/output_index.h"

#include <fmt/format.h>
#include <algorithm>
#include "core/json.h"
#include "engine/receipts.h"
#include "engine/task_graph.h"
#include "migrations/migrations.h"
#include "os/file_access_log.h"
#include "os/files.h"
#include "os/listing.h"
#include "os/real_files.h"

namespace bakewell {
namespace {

constexpr std::string_view opening = "{\n  \"version\": 1,\n  \"files\": [\n";
constexpr std::string_view closing = "\n  ]\n}\n";

using IndexItem = std::optional<std::pair<std::string, IndexEntry>>;

/// Nothing for anything that is not an entry. Its receipt still tells of it.
IndexItem item_of(const Json& file) {
  try {
    std::string path = file.at("path");
    const auto hash = Hash::from_hex(file.at("hash").get<std::string>());
    if (!hash || !stays_inside(path)) return std::nullopt;
    IndexEntry entry{AssetId::from_text(file.at("asset")), *hash};
    if (const Json& box = file.at("bounds"); box.is_array())
      entry.bounds = {{box.at(0), box.at(1)}, {box.at(2), box.at(3)}};
    return std::pair(std::move(path), std::move(entry));
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

void add_item(OutputIndex& index, const std::string& output_folder, IndexItem item) {
  if (item) index.emplace_hint(index.end(), migrated_output_path(output_folder, item->first), std::move(item->second));
}

/// Each entry is one line, so both sides of a merge conflict can be read.
std::vector<IndexItem> items_by_line(const std::string& text) {
  const Names lines = split(text, '\n');
  std::vector<IndexItem> items(lines.size());
  in_parallel_batches(lines.size(), [&](size_t i) {
    items[i] = item_of(parse_json_leniently(std::string_view(lines[i]).substr(0, lines[i].rfind('}') + 1)));
  });
  return items;
}

/// Nothing unless it is laid out as `index_text` does it, with an entry on every line.
std::optional<std::vector<IndexItem>> items_as_written(const std::string& text) {
  if (text.size() < opening.size() + closing.size() || !text.starts_with(opening) || !text.ends_with(closing))
    return std::nullopt;
  auto items = items_by_line(text.substr(opening.size(), text.size() - opening.size() - closing.size()));
  if (items.empty() || !std::all_of(items.begin(), items.end(), [](const IndexItem& item) { return item.has_value(); }))
    return std::nullopt;
  return items;
}

enum class IndexState { sound, damaged, foreign };

IndexState parse_index(const std::string& text, const std::string& output_folder, OutputIndex& index) {
  if (auto items = items_as_written(text)) {
    for (IndexItem& item : *items) add_item(index, output_folder, std::move(item));
    return IndexState::sound;
  }
  const Json document = parse_json_leniently(text);
  if (document.is_discarded()) {
    for (IndexItem& item : items_by_line(text)) add_item(index, output_folder, std::move(item));
    return index.empty() ? IndexState::damaged : IndexState::sound;
  }
  if (!document.is_object() || document.value("version", Json()) != 1 || !document.contains("files") ||
      !document["files"].is_array())
    return IndexState::foreign;
  for (const Json& file : document["files"]) add_item(index, output_folder, item_of(file));
  const bool is_bare = document["files"].empty() && document.size() == 2;
  return is_bare || !index.empty() ? IndexState::sound : IndexState::foreign;
}

void add_unlisted_receipts(const std::string& output_folder, OutputIndex& index) {
  const AssetIds assets = [&] {
    const FileAccessLog::Pause pause;
    return receipted_assets(output_folder);
  }();
  for (const AssetId& asset : assets) {
    const std::string path = receipt_path(asset);
    if (index.contains(path)) continue;
    const auto receipt = read_receipt(output_folder, asset);
    // Otherwise it is a copy that someone made.
    if (!receipt || json_quoted(receipt->asset.text()) != json_quoted(asset.text())) continue;
    index.emplace(path, IndexEntry{asset, hash_bytes(read_record(join_path(output_folder, path)))});
    for (const OutputFile& file : receipt->wrote) {
      if (stays_inside(file.path))
        index.emplace(migrated_output_path(output_folder, file.path), IndexEntry{asset, file.blob});
    }
  }
}

}  // namespace

/// Line by line, as a large world's index is too slow to build as one JSON value.
std::string index_text(const OutputIndex& index) {
  if (index.empty()) return "{\n  \"version\": 1,\n  \"files\": []\n}\n";
  std::vector<const OutputIndex::value_type*> items;
  items.reserve(index.size());
  for (const auto& item : index) items.push_back(&item);
  Names lines(items.size());
  in_parallel_batches(items.size(), [&](size_t i) {
    const auto& [path, entry] = *items[i];
    const Box box{round_mm(entry.bounds.low), round_mm(entry.bounds.high)};
    lines[i] = fmt::format(R"(    {{"path":{},"asset":{},"hash":"{}","bounds":{}}})", json_quoted(path),
                           json_quoted(entry.asset.text()), entry.hash.hex(),
                           box.empty() ? "null" : compact_json({box.low.x, box.low.y, box.high.x, box.high.y}));
  });
  return fmt::format("{}{}{}", opening, joined(lines, ",\n"), closing);
}

bool Ledger::knows_content(const std::string& path, const Hash& hash) const {
  const auto is_in = [&](const OutputIndex& index) {
    const auto [first, end] = index.equal_range(path);
    return std::any_of(first, end, [&](const auto& item) { return item.second.hash == hash; });
  };
  return is_in(published) || is_in(planned);
}

Ledger read_ledger(const std::string& output_folder, const OutputIndex* known_index) {
  Ledger ledger;
  const std::string index_path = join_path(output_folder, index_name);
  IndexState state = IndexState::sound;
  if (known_index != nullptr) {
    ledger.published = *known_index;
  } else if (is_taken(index_path)) {
    state = stamp_of(index_path) ? parse_index(read_record(index_path), output_folder, ledger.published)
                                 : IndexState::foreign;
  }
  parse_index(read_record(join_path(output_folder, journal_name)), output_folder, ledger.planned);
  add_unlisted_receipts(output_folder, ledger.published);
  // Bytes that make no sense are a damaged index only where there are receipts to show that there was one.
  ledger.index_is_foreign = state == IndexState::foreign || (state == IndexState::damaged && ledger.published.empty());
  return ledger;
}

}  // namespace bakewell
