#include "engine/publisher.h"

#include <algorithm>
#include <mutex>
#include <set>

#include "core/groups.h"
#include "os/files.h"
#include "os/listing.h"

namespace bakewell {
namespace {

class Publisher {
 public:
  Publisher(Engine& engine, const std::string& output_folder, const Publication& plan)
      : engine_(engine), plan_(plan), output_folder_(output_folder), folder_(join_path(engine.root(), output_folder)) {}

  Published publish(const Progress& progress) {
    for (const std::string& path : plan_.to_set_aside) set_aside(path);
    if (!plan_.to_write.empty()) write_journal();
    for (const auto& [path, entry] : plan_.to_remove) withdraw(path, entry.asset);
    Hash index_hash = write_files(progress);
    write_receipts();

    std::string amended_index;
    if (!left_.empty()) index_hash = hash_bytes(amended_index = index_with_those_left());
    const std::string& index = left_.empty() ? plan_.index_text : amended_index;
    const bool index_changes = !index.empty() && hash_at(index_name) != index_hash;
    // The journal stands in for an index that could not be written, as it does after a crash.
    if (!index_changes || write(index_name, index, {{}, index_hash})) tidy_up();

    Names changed = keys_of(plan_.to_remove);
    append(changed, keys_of(plan_.to_write));
    std::erase_if(changed, [&](const std::string& path) { return left_.contains(path); });
    for (std::string& path : changed) path = join_path(folder_, path);
    engine_.graph().note_own_writes(changed);
    std::sort(held_.begin(), held_.end(), [](const HeldOutput& a, const HeldOutput& b) { return a.path < b.path; });
    // The index goes without saying when anything else has changed.
    return {std::max(changed.size(), size_t{index_changes && held_.empty()}), std::move(held_)};
  }

 private:
  using Output = OutputIndex::value_type;

  Hash hash_at(const std::string& path) const { return engine_.file_hashes().of(join_path(output_folder_, path)); }

  /// Returns whether it was done.
  bool unless_held(const std::string& path, const AssetId& asset, const std::function<void()>& change) {
    try {
      if (!is_left(path)) change();
    } catch (const FileInUse&) {
      const std::lock_guard lock(mutex_);
      held_.push_back({asset, join_path(output_folder_, path)});
      left_.insert(path);
      held_assets_.insert(asset);
    }
    return !is_left(path);
  }

  bool is_left(const std::string& path) {
    const std::lock_guard lock(mutex_);
    return left_.contains(path);
  }

  /// Under its hash, so that no copy replaces another.
  void set_aside(const std::string& path) {
    constexpr size_t digits = 12;
    const std::string folder =
        join_path(join_path(engine_.root(), replaced_folder), hash_at(path).hex().substr(0, digits));
    const auto earlier = plan_.ledger.published.find(path);
    const AssetId asset = earlier == plan_.ledger.published.end() ? AssetId{} : earlier->second.asset;
    unless_held(path, asset, [&] { copy_file(join_path(folder_, path), join_path(folder, path)); });
    write_file(join_path(folder_of(folder), ".gitignore"), "*\n");
  }

  void write_journal() const {
    OutputIndex planned = plan_.ledger.planned;
    planned.insert(plan_.to_write.begin(), plan_.to_write.end());
    write_file(join_path(folder_, journal_name), index_text(planned));
  }

  void withdraw(const std::string& path, const AssetId& asset) {
    unless_held(path, asset, [&] { remove_file(join_path(folder_, path)); });
    remove_empty_folders(folder_, folder_of(path));
  }

  bool write(const std::string& path, std::string_view bytes, const IndexEntry& entry) {
    return unless_held(path, entry.asset, [&] {
      const FileStamp stamp = write_file(join_path(folder_, path), bytes, scratch_);
      engine_.file_hashes().wrote(join_path(output_folder_, path), stamp, entry.hash);
    });
  }

  /// Gives the hash of the planned index.
  Hash write_files(const Progress& progress) {
    std::vector<const Output*> files;
    for (const Output& output : plan_.to_write) {
      if (!plan_.receipts.contains(output.first)) files.push_back(&output);
    }
    Hash index_hash;
    // A large index takes longer to hash than the files of an edit take to write, so that is begun first.
    run_each("Publishing", progress, 1 + files.size(), [&](size_t job) {
      if (job == 0) {
        index_hash = hash_bytes(plan_.index_text);
        return;
      }
      const auto& [path, entry] = *files[job - 1];
      write(path, engine_.blobs().get(entry.hash, false), entry);
    });
    return index_hash;
  }

  /// After the files, as an asset whose file could not be written is to stay out of date.
  void write_receipts() {
    std::vector<const Output*> receipts;
    for (const Output& output : plan_.to_write) {
      if (!plan_.receipts.contains(output.first)) continue;
      if (held_assets_.contains(output.second.asset)) left_.insert(output.first);
      receipts.push_back(&output);
    }
    in_parallel(receipts.size(), [&](size_t number) {
      const auto& [path, entry] = *receipts[number];
      write(path, plan_.receipts.at(path), entry);
    });
  }

  /// Empty if the file is to stay as it is.
  std::string index_with_those_left() const {
    OutputIndex planned;
    OutputIndex real;
    for (const std::string& path : left_) {
      if (const auto found = plan_.index.find(path); found != plan_.index.end()) planned.insert(*found);
      if (const auto found = plan_.ledger.published.find(path); found != plan_.ledger.published.end())
        real.insert(*found);
    }
    return spliced_index_text(plan_.index_text, planned, real).value_or("");
  }

  void tidy_up() const {
    if (left_.empty()) remove_file(join_path(folder_, journal_name));
    for (const std::string& name : entries_of(scratch_)) {
      if (is_partial_file(name)) remove_file(join_path(scratch_, name));
    }
    remove_empty_folders(folder_, folder_of(journal_name));
  }

  Engine& engine_;
  const Publication& plan_;
  std::string output_folder_;
  std::string folder_;
  std::string scratch_ = join_path(folder_, folder_of(journal_name));
  std::mutex mutex_;
  std::vector<HeldOutput> held_;
  std::set<AssetId> held_assets_;
  std::set<std::string> left_;  ///< As they were, against the plan.
};

}  // namespace

Published publish(Engine& engine, const std::string& output_folder, const Publication& plan, const Progress& progress) {
  return Publisher(engine, output_folder, plan).publish(progress);
}

}  // namespace bakewell
