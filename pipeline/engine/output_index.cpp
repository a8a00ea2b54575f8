#include "engine/output_index.h"

#include <fmt/format.h>
#include <algorithm>
#include "core/groups.h"
#include "core/json.h"
#include "engine/receipts.h"
#include "engine/task_graph.h"
#include "migrations/migrations.h"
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

IndexItem item_on(std::string_view line) { return item_of(parse_json_leniently(line.substr(0, line.rfind('}') + 1))); }

void add_item(OutputIndex& index, const std::string& output_folder, IndexItem item) {
  if (item) index.emplace_hint(index.end(), migrated_output_path(output_folder, item->first), std::move(item->second));
}

/// Each entry is one line, so both sides of a merge conflict can be read.
std::vector<IndexItem> items_by_line(const std::string& text) {
  const Names lines = split(text, '\n');
  std::vector<IndexItem> items(lines.size());
  in_parallel_batches(lines.size(), [&](size_t i) { items[i] = item_on(lines[i]); });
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
  for (const AssetId& asset : receipted_assets(output_folder)) {
    if (!index.contains(receipt_path(asset))) add_receipted_files(output_folder, asset, index);
  }
}

std::string line_of(const std::string& path, const IndexEntry& entry) {
  const Box box{round_mm(entry.bounds.low), round_mm(entry.bounds.high)};
  return fmt::format(R"(    {{"path":{},"asset":{},"hash":"{}","bounds":{}}})", json_quoted(path),
                     json_quoted(entry.asset.text()), entry.hash.hex(),
                     box.empty() ? "null" : compact_json({box.low.x, box.low.y, box.high.x, box.high.y}));
}

/// Of a line that `line_of` wrote. Only a path with an escape in it needs the parser.
std::optional<std::string> path_on(std::string_view line) {
  constexpr std::string_view start = R"(    {"path":")";
  const size_t end = line.find_first_of("\\\"", start.size());
  if (line.starts_with(start) && end != std::string_view::npos && line[end] == '"')
    return std::string(line.substr(start.size(), end - start.size()));
  const IndexItem item = item_on(line);
  return item ? std::optional(item->first) : std::nullopt;
}

/// The sorted lines of an index that is as `index_text` wrote it. Each but the last ends in a comma and a line break.
class IndexLines {
 public:
  explicit IndexLines(std::string_view text)
      : lines_(text.substr(opening.size(), text.size() - opening.size() - closing.size())) {}

  /// Takes the lines before that path's, by binary search. Nothing at a line that is no entry.
  std::optional<std::string_view> take_before(const std::string& path) {
    size_t low = 0;
    for (size_t high = lines_.size(); low < high;) {
      const size_t middle = (low + high) / 2;
      const size_t start = middle == 0 ? 0 : lines_.rfind('\n', middle - 1) + 1;
      const auto other = path_on(lines_.substr(start, end_of_line(start) - start));
      if (!other) return std::nullopt;
      if (*other < path) {
        low = end_of_line(start);
      } else {
        high = start;
      }
    }
    return take(low);
  }

  /// Takes the next line, if it is that path's.
  std::optional<IndexEntry> take_entry(const std::string& path) {
    const IndexItem item = item_on(lines_.substr(0, end_of_line(0)));
    if (!item || item->first != path) return std::nullopt;
    take(end_of_line(0));
    return item->second;
  }

  std::string_view take_rest() { return take(lines_.size()); }

 private:
  size_t end_of_line(size_t start) const { return std::min(lines_.find('\n', start), lines_.size() - 1) + 1; }
  std::string_view take(size_t bytes) { return std::exchange(lines_, lines_.substr(bytes)).substr(0, bytes); }

  std::string_view lines_;
};

}  // namespace

/// Line by line, as a large world's index is too slow to build as one JSON value.
std::string index_text(const OutputIndex& index) {
  if (index.empty()) return "{\n  \"version\": 1,\n  \"files\": []\n}\n";
  std::vector<const OutputIndex::value_type*> items;
  items.reserve(index.size());
  for (const auto& item : index) items.push_back(&item);
  Names lines(items.size());
  in_parallel_batches(items.size(), [&](size_t i) { lines[i] = line_of(items[i]->first, items[i]->second); });
  return fmt::format("{}{}{}", opening, joined(lines, ",\n"), closing);
}

std::optional<std::string> spliced_index_text(const std::string& text, const OutputIndex& before,
                                              const OutputIndex& after) {
  if (text.size() <= opening.size() + closing.size() || !text.starts_with(opening) || !text.ends_with(closing))
    return std::nullopt;
  Names paths = keys_of(before);
  append(paths, keys_of(after));
  sort_unique(paths);
  std::string spliced(opening);
  spliced.reserve(text.size() + text.size() / 16);
  const auto add_lines = [&](std::string_view more) {
    spliced.append(more).append(more.empty() || more.ends_with('\n') ? "" : ",\n");
  };
  IndexLines lines(text);
  for (const std::string& path : paths) {
    const auto earlier_lines = lines.take_before(path);
    if (!earlier_lines) return std::nullopt;
    add_lines(*earlier_lines);
    const std::optional<IndexEntry> listed = lines.take_entry(path);
    const auto expected = before.find(path);
    if (listed.has_value() != (expected != before.end())) return std::nullopt;
    if (listed && (listed->asset != expected->second.asset || listed->hash != expected->second.hash))
      return std::nullopt;
    if (const auto wanted = after.find(path); wanted != after.end()) add_lines(line_of(path, wanted->second));
  }
  add_lines(lines.take_rest());
  if (spliced.size() == opening.size()) return index_text({});
  return std::move(spliced.replace(spliced.size() - 2, 2, closing));
}

void add_receipted_files(const std::string& output_folder, const AssetId& asset, OutputIndex& index) {
  const auto receipt = read_receipt(output_folder, asset);
  // Otherwise it is a copy that someone made.
  if (!receipt || json_quoted(receipt->asset.text()) != json_quoted(asset.text())) return;
  const std::string path = receipt_path(asset);
  index.emplace(path, IndexEntry{asset, hash_bytes(read_record(join_path(output_folder, path)))});
  for (const OutputFile& file : receipt->wrote) {
    if (stays_inside(file.path))
      index.emplace(migrated_output_path(output_folder, file.path), IndexEntry{asset, file.blob});
  }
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
