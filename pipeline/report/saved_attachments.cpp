#include "report/saved_attachments.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "core/encoding.h"
#include "core/groups.h"
#include "formats/zlib_stream.h"

namespace bakewell {
namespace {

constexpr int saved_texture_pixels = 512;
constexpr size_t megabyte = size_t{1} << 20U;
// So many assets are made at once. Those that find no room are wasted work.
constexpr size_t assets_a_batch = 8;

struct ShelfRoom {
  Shelf shelf;
  size_t bytes;
  size_t most_assets;  ///< It bounds the time, where each is small.
};

// With base64, these come to 16 MB, which most mail servers take.
constexpr std::array shelf_rooms{
    ShelfRoom{Shelf::pictures, 2 * megabyte, 500}, ShelfRoom{Shelf::lines, 2 * megabyte, 20'000},
    ShelfRoom{Shelf::models, 4 * megabyte, 300}, ShelfRoom{Shelf::far_world, 3 * megabyte, 2000},
    ShelfRoom{Shelf::near_world, megabyte, 100}};

using Attachments = std::map<std::string, const Attachment*>;

std::vector<const Catalogue::Entry*> worst_first(const Catalogue& catalogue, const Findings& findings, Shelf shelf) {
  std::map<std::string, Severity> worst;
  std::vector<const Finding*> placed;
  for (const Finding& finding : findings) {
    if (!finding.accepted_by.empty()) continue;
    Severity& own = worst[finding.subject.asset.text()];
    own = std::max(own, finding.severity);
    if (finding.at && (shelf == Shelf::far_world || shelf == Shelf::near_world)) placed.push_back(&finding);
  }
  using Ranked = std::pair<std::tuple<double, Severity, double>, const Catalogue::Entry*>;
  std::vector<Ranked> ranked;
  for (const auto& [id, entry] : catalogue.assets()) {
    const auto is_on_shelf = [&](const auto& attachment) { return attachment->shelf == shelf; };
    if (std::none_of(entry.attachments.begin(), entry.attachments.end(), is_on_shelf)) continue;
    Severity severity = worst.contains(id) ? worst.at(id) : Severity::off;
    for (const Finding* finding : placed) {
      if (entry.area.contains(finding->at.value())) severity = std::max(severity, finding->severity);
    }
    // The whole world from afar comes before any part of it.
    ranked.push_back({{shelf == Shelf::far_world ? entry.concern : 0, severity, entry.concern}, &entry});
  }
  std::stable_sort(ranked.begin(), ranked.end(), [](const Ranked& a, const Ranked& b) { return a.first > b.first; });
  std::vector<const Catalogue::Entry*> entries;
  entries.reserve(ranked.size());
  for (const Ranked& own : ranked) entries.push_back(own.second);
  return entries;
}

/// An asset's on one shelf, which are of no use unless all are there.
Attachments set_of(const Catalogue& catalogue, const Catalogue::Entry& entry, Shelf shelf) {
  Attachments set;
  const auto add = [&](const Catalogue::Entry& owner, Shelf wanted) {
    for (const auto& attachment : owner.attachments) {
      if (attachment->shelf == wanted) set.emplace(attachment->key(), attachment.get());
    }
  };
  add(entry, shelf);
  if (shelf != Shelf::models && shelf != Shelf::near_world) return set;
  for (const AssetId& id : entry.worn) {
    if (const auto worn = catalogue.assets().find(id.text()); worn != catalogue.assets().end())
      add(worn->second, Shelf::models);
  }
  return set;
}

class Shelver {
 public:
  Shelver(const Catalogue& catalogue, Engine& engine) : catalogue_(catalogue), maker_(engine, saved_texture_pixels) {}

  void fill(const ShelfRoom& room, std::vector<const Catalogue::Entry*> entries) {
    entries.resize(std::min(entries.size(), room.most_assets));
    left_bytes_ += room.bytes;
    for (size_t first = 0; first < entries.size(); first += assets_a_batch) {
      std::vector<Attachments> sets;
      for (size_t i = first; i < std::min(entries.size(), first + assets_a_batch); ++i)
        sets.push_back(set_of(catalogue_, *entries[i], room.shelf));
      const Packed packed = pack(sets);
      size_t misses = 0;
      for (const Attachments& set : sets) misses += size_t{!shelve(set, packed)};
      if (misses > assets_a_batch / 2) return;
    }
  }

  std::string json() const {
    Names members;
    for (const auto& [key, bytes] : shelved_) members.push_back('"' + key + "\":\"" + to_base64(bytes) + '"');
    return "{" + joined(members, ",\n") + "}";
  }

 private:
  using Packed = std::map<std::string, std::string>;

  /// Those that are not on a shelf yet.
  Packed pack(const std::vector<Attachments>& sets) {
    Attachments wanted;
    for (const Attachments& set : sets) wanted.insert(set.begin(), set.end());
    std::erase_if(wanted, [&](const auto& item) { return shelved_.contains(item.first); });
    const Names keys = keys_of(wanted);
    Names made(keys.size());
    in_parallel(keys.size(), [&](size_t i) { made[i] = zlib_compress(maker_.make(*wanted.at(keys[i]))); });
    Packed packed;
    for (size_t i = 0; i < keys.size(); ++i) packed[keys[i]] = std::move(made[i]);
    return packed;
  }

  /// Returns whether there was room.
  bool shelve(Attachments set, const Packed& packed) {
    std::erase_if(set, [&](const auto& item) { return shelved_.contains(item.first); });
    size_t bytes = 0;
    for (const auto& item : set) bytes += packed.at(item.first).size();
    if (bytes > left_bytes_) return false;
    left_bytes_ -= bytes;
    for (const auto& item : set) shelved_[item.first] = packed.at(item.first);
    return true;
  }

  const Catalogue& catalogue_;
  AttachmentMaker maker_;
  Packed shelved_;
  size_t left_bytes_ = 0;  ///< What one shelf leaves goes to the next.
};

}  // namespace

std::string saved_attachments(const Catalogue& catalogue, const Findings& findings, Engine& engine) {
  Shelver shelver(catalogue, engine);
  for (const ShelfRoom& room : shelf_rooms) shelver.fill(room, worst_first(catalogue, findings, room.shelf));
  return shelver.json();
}

}  // namespace bakewell
