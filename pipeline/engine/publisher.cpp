#include "engine/publisher.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <iterator>

#include "core/json.h"
#include "os/files.h"

namespace bakewell {
namespace {

/// An entry of the index. The content is in `text` or else in the blob of that hash.
struct Entry {
  AssetId asset;
  Hash hash;
  Box bounds;
  std::optional<std::string> text;
};

using Entries = std::map<std::string, Entry>;

Json read_json_or_null(const std::string& path) { return parse_json_leniently(read_file(path).value_or("")); }

Entries read_index(const std::string& path) {
  Entries entries;
  try {
    const Json index = read_json_or_null(path);
    for (const Json& file : index.at("files")) {
      const std::string name = file.at("path");
      if (!stays_inside(name)) continue;
      Entry entry{AssetId::from_text(file.at("asset")),
                  Hash::from_hex(file.at("hash").get<std::string>()).value_or(Hash{})};
      if (const Json& box = file.at("bounds"); box.is_array())
        entry.bounds = {{box.at(0), box.at(1)}, {box.at(2), box.at(3)}};
      entries[name] = entry;
    }
  } catch (const Json::exception&) {
    return entries;  // A lost index only means that old outputs are not known to be ours.
  }
  return entries;
}

/// Line by line, as a large world's index is too slow to build as one JSON value.
std::string index_text(const Entries& entries) {
  std::string text = "{\n  \"version\": 1,\n  \"files\": [";
  for (const auto& [path, entry] : entries) {
    const Box box{round_mm(entry.bounds.low), round_mm(entry.bounds.high)};
    fmt::format_to(std::back_inserter(text), R"({}    {{"path":{},"asset":{},"hash":"{}","bounds":{}}})",
                   text.ends_with('[') ? "\n" : ",\n", json_quoted(path), json_quoted(entry.asset.text()),
                   entry.hash.hex(),
                   box.empty() ? "null" : compact_json({box.low.x, box.low.y, box.high.x, box.high.y}));
  }
  return text + (entries.empty() ? "]\n}\n" : "\n  ]\n}\n");
}

std::string receipt_path(const AssetId& asset) { return "receipts/" + asset.text() + ".json"; }

std::string receipt_text(const Product& product) {
  std::map<std::string, std::string> wrote;
  for (const OutputFile& file : product.files) wrote[file.path] = file.blob.hex();
  Json receipt{{"version", 1}, {"asset", product.asset.text()}, {"settings", product.settings.hex()}};
  receipt["read"] = hex_by_name(product.reads);
  receipt["wrote"] = wrote;
  for (const auto& [name, points] : product.points) {
    for (const Vec3& point : points) receipt["points"][name].push_back(json_point(point));
  }
  return json_text(receipt);
}

Entries entries_for(const std::vector<const Product*>& products) {
  std::vector<Entry> receipts(products.size());
  in_parallel(products.size(), [&](size_t i) {
    std::string text = receipt_text(*products[i]);
    receipts[i] = {products[i]->asset, hash_bytes(text), products[i]->bounds, std::move(text)};
  });
  Entries entries;
  for (size_t i = 0; i < products.size(); ++i) {
    const Product& product = *products[i];
    for (const OutputFile& file : product.files) {
      const auto [entry, added] = entries.try_emplace(file.path, Entry{product.asset, file.blob, product.bounds});
      if (!added)
        throw UsageError(entry->second.asset.text() + " and " + product.asset.text() + " would both write " +
                         file.path + ". Rename one of them");
    }
    entries[receipt_path(product.asset)] = std::move(receipts[i]);
  }
  return entries;
}

class Publisher {
 public:
  Publisher(Engine& engine, const std::string& output_folder)
      : engine_(engine), output_folder_(output_folder), folder_(join_path(engine.root(), output_folder)) {}

  bool is_current(const std::string& path, const Hash& hash) {
    return engine_.file_hashes().of(join_path(output_folder_, path)) == hash;
  }

  /// Whether the folder's index is that one, and no killed build left files that it does not list.
  bool has_index(const std::string& text) { return !stamp_of(journal_) && is_current(index_name, hash_bytes(text)); }

  /// Removes old files, and returns the entries of those that are out of scope and stay.
  Entries withdraw(const Entries& wanted, const std::function<bool(const AssetId& asset)>& in_scope) {
    Entries earlier = read_index(join_path(folder_, index_name));
    earlier.merge(read_index(journal_));
    Entries known = earlier;
    for (const auto& [path, entry] : wanted) known.try_emplace(path, Entry{entry.asset, entry.hash, entry.bounds});
    // Should this build be killed, the journal tells the next one which new files are ours.
    if (known.size() > earlier.size()) write_file(journal_, index_text(known));
    Entries staying;
    for (const auto& [path, entry] : earlier) {
      if (wanted.contains(path)) continue;
      if (in_scope(entry.asset)) {
        remove_file(join_path(folder_, path));
        remove_empty_folders(folder_, folder_of(path));
        ++changed_;
      } else if (stamp_of(join_path(folder_, path))) {
        staying[path] = entry;
      }
    }
    return staying;
  }

  void update(const std::string& path, const Entry& entry) {
    if (is_current(path, entry.hash)) return;
    write(path, entry.text ? *entry.text : engine_.blobs().get(entry.hash, false), entry.hash);
    ++changed_;
  }

  size_t finish(const std::string& index) {
    if (const Hash hash = hash_bytes(index); !is_current(index_name, hash)) {
      write(index_name, index, hash);
      // It goes without saying when anything else has changed.
      if (changed_ == 0) ++changed_;
    }
    remove_file(journal_);
    remove_tree(scratch_);
    return changed_;
  }

 private:
  void write(const std::string& path, std::string_view bytes, const Hash& hash) {
    engine_.file_hashes().wrote(join_path(output_folder_, path), write_file(join_path(folder_, path), bytes, scratch_),
                                hash);
  }

  Engine& engine_;
  std::string output_folder_;
  std::string folder_;
  std::string scratch_ = folder_ + "/.partial";
  std::string journal_ = scratch_ + "/journal";
  std::atomic<size_t> changed_ = 0;
};

}  // namespace

size_t publish(Engine& engine, const std::string& output_folder, const std::vector<const Product*>& products,
               const std::function<bool(const AssetId& asset)>& in_scope, const Progress& progress) {
  Publisher publisher(engine, output_folder);
  Entries entries = entries_for(products);
  std::string index = index_text(entries);
  std::vector<const Entries::value_type*> wanted;
  for (const auto& item : entries) wanted.push_back(&item);
  if (Entries staying = publisher.has_index(index) ? Entries{} : publisher.withdraw(entries, in_scope);
      !staying.empty()) {
    entries.merge(staying);
    index = index_text(entries);
  }
  run_each("Publishing", progress, wanted.size(),
           [&](size_t i) { publisher.update(wanted[i]->first, wanted[i]->second); });
  return publisher.finish(index);
}

std::map<std::string, std::pair<AssetId, Hash>> files_to_publish(const std::vector<const Product*>& products) {
  const Entries entries = entries_for(products);
  std::map<std::string, std::pair<AssetId, Hash>> files{{index_name, {{}, hash_bytes(index_text(entries))}}};
  for (const auto& [path, entry] : entries) files[path] = {entry.asset, entry.hash};
  return files;
}

std::optional<Receipt> read_receipt(const std::string& output_folder, const AssetId& asset) {
  try {
    // Not `Json`, which takes time in proportion to the square of an object's keys.
    const auto json =
        nlohmann::json::parse(read_file(join_path(output_folder, receipt_path(asset))).value_or(""), nullptr, false);
    if (!json.is_object()) return std::nullopt;
    const auto hash_of = [](const nlohmann::json& text) {
      return Hash::from_hex(text.get<std::string>()).value_or(Hash{});
    };
    Receipt receipt{AssetId::from_text(json.at("asset")), hash_of(json.at("settings"))};
    for (const auto& item : json.at("read").items())
      receipt.reads.push_back({ReadId::from_text(item.key()), hash_of(item.value())});
    for (const auto& item : json.at("wrote").items()) receipt.wrote.push_back({item.key(), hash_of(item.value())});
    const auto lists = json.value("points", nlohmann::json::object());
    for (const auto& list : lists.items()) {
      for (const auto& point : list.value())
        receipt.points[list.key()].push_back({point.at(0), point.at(1), point.at(2)});
    }
    return receipt;
  } catch (const Json::exception&) {
    return std::nullopt;  // The next build writes it again.
  }
}

AssetIds receipted_assets(const std::string& output_folder, std::optional<IdKind> kind) {
  AssetIds assets;
  for (const std::string& path :
       glob_files(join_path(output_folder, "receipts"), join_path(kind ? kind->word() : "", "**/*.json")))
    assets.push_back(AssetId::from_text(without_extension(path)));
  return assets;
}

std::vector<ReadId> changed_reads(std::vector<Read> before, std::vector<Read> after) {
  sort_unique(before);
  sort_unique(after);
  std::vector<Read> different;
  std::set_symmetric_difference(before.begin(), before.end(), after.begin(), after.end(),
                                std::back_inserter(different));
  std::vector<ReadId> ids;
  ids.reserve(different.size());
  for (const Read& read : different) ids.push_back(read.id);
  sort_unique(ids);
  return ids;
}

std::map<std::string, std::string> hex_by_name(const std::vector<Read>& reads) {
  std::map<std::string, std::string> hashes;
  for (const Read& read : reads) hashes[read.id.text()] = read.hash.hex();
  return hashes;
}

}  // namespace bakewell
