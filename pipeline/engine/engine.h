#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/finding.h"
#include "core/hash.h"
#include "engine/blob_store.h"
#include "engine/file_hashes.h"
#include "engine/state.h"

namespace bakewell {

/// One kind of work. Raise `version` whenever the same inputs would give another result.
struct StepKind {
  const char* name = "";
  int version = 1;
  bool final = false;  ///< No other step needs its result, so a dry run need not compute it.
};

/// In rising order of note: a step that ran several times for one asset is reported by the greatest.
enum class StepResult { fresh, cached, built, pending, skipped, failed };

struct StepRecord {
  std::string asset;
  std::string step;
  StepResult result = StepResult::fresh;
  double seconds = 0;
};

/// A step's value, and everything that it looked at beyond its settings.
template <class T>
struct Computed {
  T value;
  std::vector<Read> reads;
};

class Engine;

/// A running step's only window on the world. Whatever it sees through here becomes its dependencies.
class StepContext {
 public:
  explicit StepContext(Engine& engine) : engine_(engine) {}

  /// Depends on something that a provider knows.
  void depend_on(const std::string& name);
  /// Depends on what was seen under that name, which may have changed since.
  void saw(const std::string& name, const Hash& hash) { reads_.emplace(name, hash); }
  /// The bytes of a source file, or nothing with the reason in `fault`.
  std::optional<std::string> read_source(const std::string& path, std::optional<SourceFault>& fault);
  /// Keeps a large result in the cache.
  Hash store(std::string_view bytes);
  /// The result stands for this run, but comes from a crash or a time-out and is not to be cached.
  void mark_failed() { failed_ = true; }

 private:
  friend class Engine;
  Engine& engine_;
  std::map<std::string, Hash> reads_;
  std::vector<Hash> blobs_;
  bool failed_ = false;
};

/// Runs steps, or finds their results from earlier runs. Knows no kind of asset. Safe on any thread.
///
/// A lookup has two stages. The step's kind and settings make a key, which gives the traces of earlier runs.
/// A trace holds if all that it read still has the same hash.
class Engine {
 public:
  /// Gives the current hash of the part of a read's name after the colon.
  using Provider = std::function<Hash(const std::string&)>;

  /// `salt` goes into every key. A dry run reports steps as pending, and remembers none.
  Engine(const std::string& root, const std::string& state_folder, std::string salt, bool dry_run);

  /// Answers for the reads named `<kind>:...`. Not to be called while steps run.
  void provide(const std::string& kind, Provider provider) { providers_[kind] = std::move(provider); }
  Hash current_hash(const std::string& name) const;

  /// `compute` takes a StepContext and must depend on nothing but `settings` and what it reads there.
  /// Gives nothing only for a final step in a dry run.
  template <class Compute>
  auto try_run(const std::string& asset, const StepKind& kind, const Hash& settings, const Compute& compute) {
    using Value = std::invoke_result_t<Compute, StepContext&>;
    std::optional<Computed<Value>> result;
    run_bytes(
        asset, kind, settings, [&](StepContext& step) { return to_bytes(compute(step)); },
        [&](const std::string& bytes, const std::vector<Read>& reads) {
          result = Computed<Value>{from_bytes<Value>(bytes), reads};
        });
    return result;
  }

  template <class Compute>
  auto run(const std::string& asset, const StepKind& kind, const Hash& settings, const Compute& compute) {
    return try_run(asset, kind, settings, compute).value();
  }

  /// Reports a step that cannot run because one of its inputs failed.
  void skip(const std::string& asset, const StepKind& kind) { note(asset, kind, StepResult::skipped); }

  /// Sorted by asset and step.
  std::vector<StepRecord> records() const;
  /// Remembers this run, so that the next finds its steps fresh.
  void finish();

  const std::string& root() const { return root_; }
  const BlobStore& blobs() const { return blobs_; }
  FileHashes& file_hashes() { return file_hashes_; }
  State& state() { return state_; }

 private:
  struct Trace;
  struct Run {
    StepResult result = StepResult::fresh;
    std::vector<Hash> traces;
    double seconds = 0;
  };

  using Accept = std::function<void(const std::string& result, const std::vector<Read>& reads)>;
  void run_bytes(const std::string& asset, const StepKind& kind, const Hash& settings,
                 const std::function<std::string(StepContext&)>& compute, const Accept& accept);
  std::vector<Hash> hashes_at(const std::string& key);
  bool holds(const Trace& trace) const;
  void remember(const Hash& key, const Hash& id, std::string trace);
  void note(const std::string& asset, const StepKind& kind, StepResult result, const std::optional<Hash>& trace = {},
            double seconds = 0);

  std::string root_;
  std::string salt_;
  bool dry_run_;
  State state_;
  BlobStore blobs_;
  FileHashes file_hashes_;
  std::map<std::string, Provider> providers_;
  std::atomic<int64_t> saved_at_ns_;
  mutable std::mutex mutex_;
  std::map<std::pair<std::string, std::string>, Run> runs_;
};

}  // namespace bakewell
