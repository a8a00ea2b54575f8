#include "engine/publication.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include "core/encoding.h"
#include "core/groups.h"
#include "engine/task_graph.h"
#include "os/listing.h"
#include "os/real_files.h"

namespace bakewell {
namespace {

class Planner {
 public:
  Planner(FileHashes& hashes, const PublishingTerms& terms)
      : hashes_(hashes), terms_(terms), folder_(join_path(terms.root, terms.output_folder)) {}

  Publication plan(const std::vector<const Product*>& products) && {
    list_wanted(products);
    plan_.index_text = index_text(plan_.index);
    const bool has_that_index = hash_at(index_name) == hash_bytes(plan_.index_text);
    plan_.ledger = read_ledger(folder_, has_that_index ? &plan_.index : nullptr);
    judge_index();
    if (!has_that_index && has_new_paths()) find_shared_places();
    OutputIndex staying = plan_withdrawals();
    plan_writes();
    if (!staying.empty()) {
      plan_.index.merge(staying);
      plan_.index_text = index_text(plan_.index);
    }
    return std::move(plan_);
  }

  std::optional<Publication> plan_part(const AssetIds& assets, const std::vector<const Product*>& products) && {
    list_wanted(products);
    for (const AssetId& asset : assets) {
      add_receipted_files(folder_, asset, plan_.ledger.published);
      const std::string receipt = receipt_path(asset);
      if (!plan_.ledger.published.contains(receipt) && hash_at(receipt) != Hash{}) return std::nullopt;
    }
    if (!plan_withdrawals().empty()) return std::nullopt;
    plan_writes();
    return std::move(plan_);
  }

 private:
  using Kind = OutputClash::Kind;

  std::string whole(const std::string& path) const { return join_path(folder_, path); }
  Hash hash_at(const std::string& path) const { return hashes_.of(join_path(terms_.output_folder, path)); }

  /// Throws where it cannot be told, as the files there would otherwise drop out of the index.
  EntryKind kind_at(const std::string& path) const {
    const EntryKind kind = entry_at(whole(path));
    if (kind == EntryKind::unknown)
      throw MachineError("cannot look at " + whole(path) + ". Check the permissions of its folders");
    return kind;
  }

  /// Git checks a committed output out with other line endings, or as an LFS pointer, and it is still Bakewell's.
  bool holds_own_content(const std::string& path, const Hash& hash) const {
    const Ledger& ledger = plan_.ledger;
    if (ledger.knows_content(path, hash)) return true;
    if (hash == FileHashes::unreadable() || !ledger.published.contains(path)) return false;
    const std::string bytes = read_file(whole(path)).value_or("");
    if (const auto object = Hash::from_hex(lfs_object_of(bytes))) return ledger.knows_content(path, *object);
    return ledger.knows_content(path, hash_bytes(replace_all(bytes, "\r\n", "\n")));
  }

  void clash(Kind kind, const AssetId& asset, const std::string& path, std::string other = "") {
    plan_.clashes.push_back({kind, asset, join_path(terms_.output_folder, path), std::move(other)});
  }

  void list_wanted(const std::vector<const Product*>& products) {
    std::vector<std::pair<std::string, Hash>> receipts(products.size());
    in_parallel_batches(products.size(), [&](size_t i) {
      receipts[i].first = receipt_text(*products[i]);
      receipts[i].second = hash_bytes(receipts[i].first);
    });
    for (size_t i = 0; i < products.size(); ++i) {
      const Product& product = *products[i];
      for (const OutputFile& file : product.files)
        plan_.index.emplace(file.path, IndexEntry{product.asset, file.blob, product.bounds});
      const std::string path = receipt_path(product.asset);
      plan_.index.emplace(path, IndexEntry{product.asset, receipts[i].second, product.bounds});
      plan_.receipts.emplace(path, std::move(receipts[i].first));
    }
  }

  void judge_index() {
    if (!plan_.ledger.index_is_foreign) return;
    const bool is_plain = entry_at(whole(index_name)) == EntryKind::file;
    if (terms_.overwrites && is_plain && terms_.readers_of(whole(index_name)).empty()) {
      plan_.to_set_aside.emplace_back(index_name);
    } else {
      clash(Kind::foreign_index, {}, index_name);
    }
  }

  bool has_new_paths() const {
    const auto has_same_path = [](const auto& a, const auto& b) { return a.first == b.first; };
    const OutputIndex& published = plan_.ledger.published;
    return !std::equal(plan_.index.begin(), plan_.index.end(), published.begin(), published.end(), has_same_path);
  }

  /// Finds two outputs that would be one file, or a file and a folder, on this drive or on a Windows one.
  void find_shared_places() {
    using Item = OutputIndex::value_type;
    std::unordered_map<std::string, std::pair<std::string, const Item*>> folders;
    std::unordered_map<std::string, const Item*> files(plan_.index.size());
    const auto report = [&](const Item& first, const Item& second) {
      // A bake may write names that differ only in case. That is its own affair.
      if (first.second.asset == second.second.asset && first.first != second.first &&
          folded_case(first.first) == folded_case(second.first))
        return;
      clash(Kind::other_output, second.second.asset, second.first, first.second.asset.text());
    };
    for (const Item& item : plan_.index) {
      const auto [folder, is_new] = folders.try_emplace(folder_of(item.first), "", &item);
      if (is_new) folder->second.first = folded_case(real_path(whole(folder->first)));
      const auto [file, added] =
          files.emplace(join_path(folder->second.first, folded_case(file_name_of(item.first))), &item);
      if (!added) report(*file->second, item);
    }
    for (const auto& [path, folder] : folders) {
      for (std::string above = folder.first; above.size() > 1; above = folder_of(above)) {
        if (const auto file = files.find(above); file != files.end()) report(*file->second, *folder.second);
      }
    }
    // The folders came in no order.
    std::stable_sort(plan_.clashes.begin(), plan_.clashes.end(),
                     [](const OutputClash& a, const OutputClash& b) { return a.path < b.path; });
  }

  /// An asset for whose sake a file may be neither replaced nor removed, if there is one. Another's output does not
  /// count, as when a bake reads a route's: that can be made again.
  std::optional<AssetId> protecting_reader(const std::string& path, const AssetId& maker, bool is_own) const {
    const AssetIds readers = terms_.readers_of(whole(path));
    if (readers.empty()) return std::nullopt;
    const bool can_be_made_again =
        is_own && terms_.is_declared(maker) && !contains(readers, maker) && !contains(readers, AssetId{});
    return can_be_made_again ? std::nullopt : std::optional(readers.front());
  }

  /// Returns the entries of the earlier files that stay.
  OutputIndex plan_withdrawals() {
    OutputIndex staying;
    std::set<std::string_view> judged;
    for (const OutputIndex* earlier : {&plan_.ledger.published, &plan_.ledger.planned}) {
      for (const auto& [path, entry] : *earlier) {
        if (plan_.index.contains(path) || !judged.insert(path).second) continue;
        if (const auto kept = judge_earlier_file(path, entry)) staying.emplace(path, *kept);
      }
    }
    return staying;
  }

  /// Gives its entry if it stays in the index.
  std::optional<IndexEntry> judge_earlier_file(const std::string& path, const IndexEntry& entry) {
    const Hash hash = hash_at(path);
    if (hash == Hash{} && kind_at(path) != EntryKind::file) return std::nullopt;
    const bool is_own = holds_own_content(path, hash);
    if (!is_own && !plan_.ledger.published.contains(path)) return std::nullopt;
    if (!terms_.in_scope(entry.asset))
      return IndexEntry{entry.asset, plan_.ledger.knows_content(path, hash) ? hash : entry.hash, entry.bounds};
    // A source that is not plainly Bakewell's own is the user's from now on.
    if (protecting_reader(path, entry.asset, is_own)) return std::nullopt;
    if (!is_own) {
      if (!terms_.overwrites || entry_at(whole(path)) != EntryKind::file) {
        clash(Kind::altered_file, entry.asset, path);
        return entry;
      }
      plan_.to_set_aside.push_back(path);
    }
    plan_.to_remove.emplace(path, entry);
    leaving_.insert(place_of(path));
    return std::nullopt;
  }

  /// Which entry of which real folder a path is, in any letter case.
  std::string place_of(const std::string& path) const {
    return folded_case(join_path(real_path(whole(folder_of(path))), file_name_of(path)));
  }

  /// Whether withdrawing will have cleared that path. Where case counts, its namesake may be leaving and it not.
  bool is_leaving(const std::string& path) const {
    if (plan_.to_remove.contains(path)) return true;
    if (leaving_.empty() || !leaving_.contains(place_of(path))) return false;
    const auto is_it = [&, id = id_of_file(whole(path))](const auto& item) {
      return id_of_file(whole(item.first)) == id;
    };
    return std::any_of(plan_.to_remove.begin(), plan_.to_remove.end(), is_it);
  }

  bool will_be_emptied(const std::string& folder) const {
    const Names names = try_entries_of(whole(folder)).value_or(Names{});
    return !names.empty() && std::all_of(names.begin(), names.end(), [&](const std::string& name) {
      const std::string path = join_path(folder, name);
      return entry_at(whole(path)) == EntryKind::folder ? will_be_emptied(path) : is_leaving(path);
    });
  }

  /// What stands where that folder, or one above it, must be. Empty if nothing does.
  const std::string& obstacle_to(const std::string& folder) {
    const auto [entry, added] = obstacles_.try_emplace(folder);
    if (!added) return entry->second;
    if (kind_at(folder) != EntryKind::nothing) {
      if (entry_at(real_path(whole(folder))) != EntryKind::folder && !is_leaving(folder))
        entry->second = join_path(terms_.output_folder, folder);
    } else if (!folder.empty()) {
      entry->second = obstacle_to(folder_of(folder));
    }
    return entry->second;
  }

  void plan_writes() {
    std::vector<const OutputIndex::value_type*> wanted;
    wanted.reserve(plan_.index.size());
    for (const auto& item : plan_.index) wanted.push_back(&item);
    std::vector<Hash> found(wanted.size());
    in_parallel_batches(wanted.size(), [&](size_t i) { found[i] = hash_at(wanted[i]->first); });
    for (size_t i = 0; i < wanted.size(); ++i) {
      const auto& [path, entry] = *wanted[i];
      const bool is_current = found[i] == entry.hash && !is_leaving(path);
      if (is_current && plan_.ledger.published.contains(path)) continue;
      // A file that is just what it would write is taken over as it is, unless it is a source.
      if (may_write(path, entry, found[i]) && !is_current) plan_.to_write.emplace(path, entry);
    }
  }

  bool may_write(const std::string& path, const IndexEntry& entry, const Hash& found) {
    const auto refuse = [&](Kind kind, const std::string& other) {
      clash(kind, entry.asset, path, other);
      return false;
    };
    if (const std::string& obstacle = obstacle_to(folder_of(path)); !obstacle.empty())
      return refuse(Kind::obstacle, obstacle);
    const EntryKind there = kind_at(path);
    if (there == EntryKind::nothing || is_leaving(path)) return true;
    if (there == EntryKind::folder && will_be_emptied(path)) return true;

    const bool is_own = holds_own_content(path, found);
    if (const auto reader = protecting_reader(path, entry.asset, is_own)) return refuse(Kind::source, reader->text());
    if (is_own) return true;
    if (there != EntryKind::file) return refuse(Kind::obstacle, join_path(terms_.output_folder, path));
    if (found == entry.hash) return true;
    // A published file that was altered is put right, but what was in it is kept.
    if (!plan_.ledger.published.contains(path) && !terms_.overwrites) return refuse(Kind::foreign_file, "");
    plan_.to_set_aside.push_back(path);
    return true;
  }

  FileHashes& hashes_;
  const PublishingTerms& terms_;
  const std::string folder_;
  Publication plan_;
  std::set<std::string> leaving_;
  std::map<std::string, std::string> obstacles_;
};

}  // namespace

Publication plan_publication(FileHashes& hashes, const PublishingTerms& terms,
                             const std::vector<const Product*>& products) {
  return Planner(hashes, terms).plan(products);
}

std::optional<Publication> plan_part_of_publication(FileHashes& hashes, const PublishingTerms& terms,
                                                    const AssetIds& assets,
                                                    const std::vector<const Product*>& products) {
  return Planner(hashes, terms).plan_part(assets, products);
}

}  // namespace bakewell
