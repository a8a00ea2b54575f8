#include "engine/receipts.h"

#include <algorithm>
#include <iterator>
#include "core/encoding.h"
#include "core/groups.h"
#include "core/json.h"
#include "os/files.h"
#include "os/listing.h"
#include "os/real_files.h"

namespace bakewell {

std::string read_record(const std::string& path) {
  try {
    return read_file(path).value_or("");
  } catch (const FormatError& error) {
    throw MachineError("cannot read " + path + ": " + error.what());
  }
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

std::optional<Receipt> read_receipt(const std::string& output_folder, const AssetId& asset) {
  try {
    // Not `Json`, which takes time in proportion to the square of an object's keys.
    const auto json = nlohmann::json::parse(read_record(join_path(output_folder, receipt_path(asset))), nullptr, false);
    if (!json.is_object()) return std::nullopt;
    const auto hash_of = [](const nlohmann::json& text) {
      return Hash::from_hex(text.get<std::string>()).value_or(Hash{});
    };
    Receipt receipt{AssetId::from_text(json.at("asset")), hash_of(json.at("settings"))};
    // On a drive that ignores letter case, its path may open another asset's.
    if (receipt.asset != asset && folded_case(receipt.asset.text()) == folded_case(asset.text())) return std::nullopt;
    for (const auto& item : json.at("read").items())
      receipt.reads.push_back({ReadId::from_text(item.key()), hash_of(item.value())});
    for (const auto& item : json.at("wrote").items()) receipt.wrote.push_back({item.key(), hash_of(item.value())});
    // To look at a server's file would hand it the user's credentials.
    std::erase_if(receipt.reads, [](const Read& read) { return names_a_server(read.id.name()); });
    std::erase_if(receipt.wrote, [](const OutputFile& file) { return names_a_server(file.path); });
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
  const std::string folder = join_path(output_folder, "receipts");
  const Listing listing =
      list_tree(folder, std::string(kind ? kind->word() : ""), [](const std::string&) { return true; });
  for (const std::string& unseen : listing.unseen) {
    if (!is_broken_link(join_path(folder, unseen)))
      throw MachineError("cannot list " + join_path(folder, unseen) + ". Check its permissions");
  }
  for (const std::string& path : listing.files) {
    if (path.ends_with(".json")) assets.push_back(AssetId::from_text(without_extension(path)));
  }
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
