#include "engine/publisher.h"

#include <atomic>

#include "core/files.h"
#include "core/json.h"

namespace bakewell {
namespace {

constexpr const char* index_name = "index.json";

/// An entry of the index. The content is in `text` or else in the blob of that hash.
struct Entry {
  std::string asset;
  Hash hash;
  Box bounds;
  std::optional<std::string> text;
};

using Entries = std::map<std::string, Entry>;

Json read_json_or_null(const std::string& path) { return Json::parse(read_file(path).value_or(""), nullptr, false); }

Entries read_index(const std::string& path) {
  Entries entries;
  try {
    const Json index = read_json_or_null(path);
    for (const Json& file : index.at("files")) {
      const std::string name = file.at("path");
      if (!stays_inside(name)) continue;
      Entry entry{file.at("asset"), Hash::from_hex(file.at("hash").get<std::string>()).value_or(Hash{})};
      if (const Json& box = file.at("bounds"); box.is_array())
        entry.bounds = {{box.at(0), box.at(1)}, {box.at(2), box.at(3)}};
      entries[name] = entry;
    }
  } catch (const Json::exception&) {
    return entries;  // A lost index only means that old outputs are not known to be ours.
  }
  return entries;
}

std::string index_text(const Entries& entries) {
  Json files = Json::array();
  for (const auto& [path, entry] : entries) {
    const Box box{round_mm(entry.bounds.low), round_mm(entry.bounds.high)};
    files.push_back({{"path", path},
                     {"asset", entry.asset},
                     {"hash", entry.hash.hex()},
                     {"bounds", box.empty() ? Json() : Json::array({box.low.x, box.low.y, box.high.x, box.high.y})}});
  }
  return json_text({{"version", 1}, {"files", files}});
}

std::string receipt_text(const Product& product) {
  std::map<std::string, std::string> read;
  std::map<std::string, std::string> wrote;
  for (const Read& item : product.reads) read[item.name] = item.hash.hex();
  for (const OutputFile& file : product.files) wrote[file.path] = file.blob.hex();
  return json_text({{"version", 1},
                    {"asset", product.asset},
                    {"settings", product.settings.hex()},
                    {"read", read},
                    {"wrote", wrote}});
}

Entries entries_of(const std::vector<Product>& products) {
  Entries entries;
  for (const Product& product : products) {
    for (const OutputFile& file : product.files) {
      const auto [entry, added] = entries.try_emplace(file.path, Entry{product.asset, file.blob, product.bounds});
      if (!added)
        throw UsageError(entry->second.asset + " and " + product.asset + " would both write " + file.path +
                         ". Rename one of them");
    }
    const std::string receipt = receipt_text(product);
    entries["receipts/" + product.asset + ".json"] = {product.asset, hash_bytes(receipt), product.bounds, receipt};
  }
  return entries;
}

}  // namespace

size_t publish(Engine& engine, const std::string& output_folder, const std::vector<Product>& products,
               const std::function<bool(const std::string& asset)>& in_scope, const Progress& progress) {
  const std::string folder = join_path(engine.root(), output_folder);
  const std::string scratch = folder + "/.partial";
  const std::string journal = scratch + "/" + index_name;
  const auto is_current = [&](const std::string& path, const Hash& hash) {
    return engine.file_hashes().of(join_path(output_folder, path)) == hash;
  };

  const Entries wanted = entries_of(products);
  Entries earlier = read_index(join_path(folder, index_name));
  earlier.merge(read_index(journal));
  Entries listed = wanted;
  Names withdrawn;
  for (const auto& [path, entry] : earlier) {
    if (wanted.contains(path)) continue;
    if (in_scope(entry.asset)) {
      withdrawn.push_back(path);
    } else if (stamp_of(join_path(folder, path))) {
      listed[path] = entry;
    }
  }
  // Should this build be killed, the journal tells the next one which new files are ours.
  if (const size_t known = earlier.size(); earlier.insert(wanted.begin(), wanted.end()), earlier.size() > known) {
    write_file(journal, index_text(earlier));
  }
  for (const std::string& path : withdrawn) {
    remove_file(join_path(folder, path));
    remove_empty_folders(folder, folder_of(path));
  }

  std::atomic<size_t> changed = withdrawn.size();
  TaskGraph graph;
  for (const auto& item : wanted) {
    graph.add([&] {
      const auto& [path, entry] = item;
      if (is_current(path, entry.hash)) return;
      write_file(join_path(folder, path), entry.text ? *entry.text : engine.blobs().get(entry.hash), scratch);
      ++changed;
    });
  }
  graph.run("Publishing", progress);
  if (const std::string index = index_text(listed); !is_current(index_name, hash_bytes(index))) {
    write_file(join_path(folder, index_name), index, scratch);
  }
  remove_tree(scratch);
  return changed;
}

std::vector<Receipt> read_receipts(const std::string& output_folder) {
  std::vector<Receipt> receipts;
  for (const std::string& path : glob_files(output_folder, "receipts/**/*.json")) {
    try {
      const Json json = read_json_or_null(join_path(output_folder, path));
      const auto hash_of = [](const Json& text) { return Hash::from_hex(text.get<std::string>()).value_or(Hash{}); };
      Receipt receipt{json.at("asset"), hash_of(json.at("settings"))};
      for (const auto& item : json.at("read").items()) receipt.reads.push_back({item.key(), hash_of(item.value())});
      for (const auto& item : json.at("wrote").items()) receipt.wrote.push_back({item.key(), hash_of(item.value())});
      receipts.push_back(std::move(receipt));
    } catch (const Json::exception&) {
      continue;  // The next build writes it again.
    }
  }
  return receipts;
}

}  // namespace bakewell
