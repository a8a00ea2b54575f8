#include "engine/publisher.h"

#include "core/groups.h"

#include <algorithm>
#include "os/files.h"
#include "os/listing.h"

namespace bakewell {
namespace {

class Publisher {
 public:
  Publisher(Engine& engine, const std::string& output_folder)
      : engine_(engine), output_folder_(output_folder), folder_(join_path(engine.root(), output_folder)) {}

  Hash hash_at(const std::string& path) const { return engine_.file_hashes().of(join_path(output_folder_, path)); }

  /// Under its hash, so that no copy replaces another.
  void set_aside(const std::string& path) const {
    constexpr size_t digits = 12;
    const std::string folder =
        join_path(join_path(engine_.root(), replaced_folder), hash_at(path).hex().substr(0, digits));
    copy_file(join_path(folder_, path), join_path(folder, path));
    write_file(join_path(folder_of(folder), ".gitignore"), "*\n");
  }

  void write_journal(const Publication& plan) const {
    OutputIndex planned = plan.ledger.planned;
    planned.insert(plan.to_write.begin(), plan.to_write.end());
    write_file(join_path(folder_, journal_name), index_text(planned));
  }

  void withdraw(const std::string& path) const {
    remove_file(join_path(folder_, path));
    remove_empty_folders(folder_, folder_of(path));
  }

  void write(const std::string& path, std::string_view bytes, const Hash& hash) const {
    const FileStamp stamp = write_file(join_path(folder_, path), bytes, scratch_);
    engine_.file_hashes().wrote(join_path(output_folder_, path), stamp, hash);
  }

  void tidy_up() const {
    remove_file(join_path(folder_, journal_name));
    for (const std::string& name : entries_of(scratch_)) {
      if (is_partial_file(name)) remove_file(join_path(scratch_, name));
    }
    remove_empty_folders(folder_, folder_of(journal_name));
  }

 private:
  Engine& engine_;
  std::string output_folder_;
  std::string folder_;
  std::string scratch_ = join_path(folder_, folder_of(journal_name));
};

}  // namespace

size_t publish(Engine& engine, const std::string& output_folder, const Publication& plan, const Progress& progress) {
  const Publisher publisher(engine, output_folder);
  for (const std::string& path : plan.to_set_aside) publisher.set_aside(path);
  if (!plan.to_write.empty()) publisher.write_journal(plan);
  for (const auto& item : plan.to_remove) publisher.withdraw(item.first);

  std::vector<const OutputIndex::value_type*> writes;
  for (const auto& item : plan.to_write) writes.push_back(&item);
  Hash index_hash;
  // A large index takes longer to hash than the files of an edit take to write, so that is begun first.
  run_each("Publishing", progress, 1 + writes.size(), [&](size_t job) {
    if (job == 0) {
      index_hash = hash_bytes(plan.index_text);
      return;
    }
    const auto& [path, entry] = *writes[job - 1];
    const auto receipt = plan.receipts.find(path);
    publisher.write(path, receipt != plan.receipts.end() ? receipt->second : engine.blobs().get(entry.hash, false),
                    entry.hash);
  });

  const bool index_changes = !plan.index_text.empty() && publisher.hash_at(index_name) != index_hash;
  if (index_changes) publisher.write(index_name, plan.index_text, index_hash);
  publisher.tidy_up();
  Names changed = keys_of(plan.to_remove);
  append(changed, keys_of(plan.to_write));
  for (std::string& path : changed) path = join_path(join_path(engine.root(), output_folder), path);
  engine.graph().note_own_writes(changed);
  // The index goes without saying when anything else has changed.
  return std::max(plan.to_remove.size() + plan.to_write.size(), size_t{index_changes});
}

}  // namespace bakewell
