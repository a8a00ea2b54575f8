#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/finding.h"
#include "core/hash.h"
#include "core/limits.h"
#include "core/type_map.h"
#include "engine/blob_store.h"

namespace bakewell {

class Engine;

/// The bytes of a file, by its path from the project's folder.
inline constexpr ReadKind file_read("file");
/// How the disk spells a path, if it has one that differs only in letter case.
inline constexpr ReadKind spelling_read("spelling");
/// All the files that a traced program read, by the hash of their list.
inline constexpr ReadKind program_read("program");
/// The versions of libraries that only some steps use. Only caches hold this read, as it differs between machines.
inline constexpr ReadKind libraries_read("libraries");

/// What a running step looks at the world through. Whatever it sees here becomes one of its dependencies.
class StepContext {
 public:
  explicit StepContext(Engine& engine) : engine_(engine) {}
  StepContext(const StepContext&) = delete;
  StepContext& operator=(const StepContext&) = delete;
  ~StepContext();

  /// Depends on something that a provider knows. Returns its hash, as this step first saw it.
  Hash depend_on(const ReadId& id);
  /// Depends on what was seen there, which may have changed since.
  void saw(const ReadId& id, const Hash& hash) { reads_.emplace(id, hash); }
  /// No longer depends on those, where it has seen the same. An argument of the step must stand for all that it has
  /// used of them.
  void drop_reads(const std::vector<Read>& reads);

  /// The bytes of a source file, or nothing with the reason in `fault`.
  std::optional<std::string> read_source(const std::string& path, std::optional<SourceFault>& fault,
                                         int64_t most_bytes = most_source_bytes);

  /// Keeps a large result in the cache.
  Hash store(std::string_view bytes);
  /// A blob is named after its bytes, so to have its name is to depend on it.
  const BlobStore& blobs() const;

  /// What was given to `Engine::lend`. Each such type is private to the one file that records what is read through it.
  template <class Loan>
  const Loan& borrow() const {
    return loans().get<Loan>();
  }

  /// One object of that type for all the steps of a run, on any threads. It may hold only what follows from a blob.
  template <class Memo>
  Memo& memo() const {
    std::shared_ptr<Memo> own;
    with_memos([&](TypeMap& memos) {
      auto& kept = memos.edit<std::shared_ptr<Memo>>();
      if (!kept) kept = std::make_shared<Memo>();
      own = kept;
    });
    return *own;
  }

  // These are for work that another process does. The step must say what that read, with `saw`.

  const std::string& project_root() const;
  std::string scratch_folder() const;
  bool is_misspelt(const std::string& path) const;

  /// Says that the step is about to need that much more memory, and waits if other steps hold too much.
  void expect_memory(int64_t bytes);
  /// Does parts of the step in parallel. Each has a context of its own, whose reads and blobs become this one's.
  void in_parts(size_t count, const std::function<void(size_t, StepContext&)>& work);
  /// The result stands for this run, but comes from a fault that may pass, and is not to be cached.
  void mark_failed() { failed_ = true; }
  /// For work that is done long after the step whose reads those are. Throws MachineError if it has failed, or has seen
  /// any of them otherwise.
  void require_same_as(const std::vector<Read>& earlier) const;

 private:
  friend class Engine;

  const TypeMap& loans() const;
  void with_memos(const std::function<void(TypeMap&)>& use) const;

  Engine& engine_;
  std::map<ReadId, Hash> reads_;
  std::vector<Hash> blobs_;
  int64_t memory_bytes_ = 0;
  bool failed_ = false;
};

}  // namespace bakewell
