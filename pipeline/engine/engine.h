#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <limits>
#include "core/finding.h"
#include "core/hash.h"
#include "engine/blob_store.h"
#include "engine/file_hashes.h"
#include "engine/graph.h"
#include "engine/kept_values.h"
#include "engine/shared_cache.h"
#include "engine/state.h"
#include "engine/step.h"

namespace bakewell {

class MemoryBudget;
class Timeline;

/// In rising order of note: a step that ran several times for one asset is reported by the greatest.
enum class StepResult { fresh, cached, built, pending, skipped, failed };

struct StepRecord {
  AssetId asset;
  std::string step;
  StepResult result = StepResult::fresh;
  double seconds = 0;
};

/// One run of a step, as caches hold it.
struct Trace {
  Hash key;
  std::vector<Read> reads;
  std::vector<Hash> blobs;
  std::string result;
  double seconds = 0;
};

/// How a batch came by one of its results.
struct Provenance {
  std::vector<Read> reads;
  std::vector<Hash> blobs;
  bool can_be_cached = true;
};

struct EngineSetup {
  enum class Mode {
    normal,
    dry_run,  ///< Reports steps as pending, and remembers none.
    verify,   ///< Computes every step, compares it with any cached result, and remembers none.
  };

  std::string root;
  std::string state_folder;  ///< This process's alone.
  std::string blob_folder;
  std::string salt;  ///< Goes into every key.
  Mode mode = Mode::normal;
  /// A cached result is usually taken without its blobs, as most are never needed. This wants them all at hand.
  bool checks_blobs = false;
  /// Offers the shared cache even what it was offered before.
  bool offers_again = false;
  /// Of the blobs. The state may be an eighth as large. What a run uses is kept, even beyond these.
  int64_t most_cache_bytes = std::numeric_limits<int64_t>::max();
  // Each of these may be null.
  SharedCache* shared = nullptr;
  MemoryBudget* memory = nullptr;
  Timeline* timeline = nullptr;

  GraphSetup graph;
  /// False for an engine that is never finished, and so need not go through the cache to learn its size.
  bool weighs_cache = true;
};

/// Runs steps, or finds their results from earlier runs. Knows no kind of asset. Safe on any thread.
///
/// A lookup has two stages. The step's kind and arguments make a key, which gives the traces of earlier runs, here and
/// then in the shared cache. A trace holds if all that it read still has the same hash.
class Engine {
 public:
  /// Gives the current hash of the read of that name.
  using Provider = std::function<Hash(const std::string&)>;

  explicit Engine(EngineSetup setup);

  /// Answers for the reads of that kind. Not to be called while steps run.
  void provide(ReadKind kind, Provider provider) { providers_[kind.word()] = std::move(provider); }
  /// Nothing for a kind of read that has no provider, which is not the same as a thing that is absent.
  std::optional<Hash> current_hash(const ReadId& id) const;
  /// For a read from a receipt or a stamp, which may have been made where texts have other line endings.
  bool holds_on_any_checkout(const Read& read);

  /// Lets steps `borrow` that. Not to be called while steps run.
  template <class Loan>
  void lend(Loan loan) {
    loans_.edit<Loan>() = std::move(loan);
  }

  /// Gives nothing only for a final step in a dry run.
  template <class Value, class... Parameters>
  std::optional<Computed<Value>> try_run(const AssetId& asset, const Step<Value, Parameters...>& step,
                                         Argument<Parameters>... arguments) {
    std::optional<Value> made;
    const auto compute = [&](StepContext& context) {
      return to_bytes(made.emplace(step.function(context, arguments...)));
    };
    return look_up<Value>(asset, step, hash_values(arguments...), compute, &made);
  }

  template <class Value, class... Parameters>
  Computed<Value> run(const AssetId& asset, const Step<Value, Parameters...>& step, Argument<Parameters>... arguments) {
    return try_run(asset, step, arguments...).value();
  }

  /// Gives nothing unless it is cached.
  template <template <class...> class AnyStep, class Value, class... Parameters>
  std::optional<Computed<Value>> find(const AssetId& asset, const AnyStep<Value, Parameters...>& step,
                                      Argument<Parameters>... arguments) {
    return look_up<Value>(asset, step, hash_values(arguments...), nullptr);
  }

  /// What it read when it was last computed here for those arguments, whether or not that still holds.
  template <class Value, class... Parameters>
  std::vector<Read> last_reads(const AssetId& asset, const BatchStep<Value, Parameters...>& step,
                               Argument<Parameters>... arguments) {
    return last_reads_of(key_of(asset, step, hash_values(arguments...)));
  }

  /// Caches what a batch has given for those arguments.
  template <class Value, class... Parameters>
  void record(const AssetId& asset, const BatchStep<Value, Parameters...>& step, const Value& value,
              const Provenance& provenance, Argument<Parameters>... arguments) {
    look_up<Value>(asset, step, hash_values(arguments...), [&](StepContext& context) {
      for (const Read& read : provenance.reads) context.saw(read.id, read.hash);
      context.blobs_ = provenance.blobs;
      if (!provenance.can_be_cached) context.mark_failed();
      return to_bytes(value);
    });
  }

  /// Reports a step that cannot run because one of its inputs failed.
  void skip(const AssetId& asset, const StepKind& kind) { note(asset, kind, StepResult::skipped); }
  /// Reports one whose batch failed, for a cause that may pass.
  void note_failure(const AssetId& asset, const StepKind& kind) {
    distrust_looks();
    note(asset, kind, StepResult::failed);
  }

  /// Of the units that have run, and the skipped steps of the rest. Sorted by asset and step.
  std::vector<StepRecord> records() const;
  /// How many steps the graph has beside those. They are all fresh.
  size_t count_of_steps_beside(const std::vector<StepRecord>& records) const;
  /// After verifying: the steps whose results differ from their cached ones, sorted, and how many were compared.
  std::vector<StepRecord> differences() const;
  size_t compared_count() const { return compared_; }
  /// Remembers this run and its graph, so that the next finds its steps fresh, and trims the local cache. No step or
  /// unit may run after it.
  void finish();
  /// For a run that has been stopped: remembers what its steps have computed, and leaves the stored graph as it was.
  void abandon();

  const std::string& root() const { return setup_.root; }
  /// For files that last no longer than this run. The next one empties it.
  std::string scratch_folder() const { return setup_.state_folder + "/partial"; }
  const BlobStore& blobs() const { return blobs_; }
  FileHashes& file_hashes() { return file_hashes_; }
  State& state() { return state_; }
  Graph& graph() { return graph_; }
  KeptValues& values() { return values_; }

 private:
  friend class StepContext;

  struct Run {
    StepResult result = StepResult::fresh;
    std::vector<Hash> traces;
    double seconds = 0;
    bool differs = false;
  };
  using ComputeBytes = std::function<std::string(StepContext&)>;
  /// Throws FormatError at a result that is not of the step's type.
  using Accept = std::function<void(const Trace&)>;

  template <class Value>
  std::optional<Computed<Value>> look_up(const AssetId& asset, const StepKind& kind, const Hash& arguments,
                                         const ComputeBytes& compute, std::optional<Value>* made = nullptr) {
    std::optional<Computed<Value>> result;
    run_bytes(asset, kind, arguments, compute, [&](const Trace& trace) {
      // One that has just been made need not be read back.
      const bool is_at_hand = made != nullptr && made->has_value();
      result =
          Computed<Value>{is_at_hand ? std::move(**made) : from_bytes<Value>(trace.result), reads_of_project(trace)};
    });
    return result;
  }
  Hash key_of(const AssetId& asset, const StepKind& kind, const Hash& arguments) const;
  std::vector<Read> last_reads_of(const Hash& key);
  static std::vector<Read> reads_of_project(const Trace& trace);

  void run_bytes(const AssetId& asset, const StepKind& kind, const Hash& arguments, const ComputeBytes& compute,
                 const Accept& accept);
  /// Gives the id of the trace that was accepted.
  std::optional<Hash> recall(const Hash& key, const Accept& accept);
  /// Of files, for the traces of one key. One that has only just been saved is hashed anew whenever it is asked for.
  using CurrentHashes = std::map<ReadId, std::optional<Hash>>;
  std::optional<Trace> accept_if_it_holds(const Hash& key, const std::optional<std::string>& record,
                                          const Accept& accept, CurrentHashes& known);
  void add_to_graph(const AssetId& asset, const StepKind& kind, const std::vector<Hash>& blobs);
  void note_use_of(const std::vector<Hash>& blobs);
  void trim_blobs();
  void trim_state();
  void remember(const Hash& id, const Trace& trace);
  std::string offered_key(const Hash& id) const;
  void offer(const Hash& id, const Trace& trace);
  void upload(const Hash& id, const Trace& trace);
  std::vector<Hash> hashes_at(const std::string& key);
  void note(const AssetId& asset, const StepKind& kind, StepResult result, const std::optional<Hash>& trace = {},
            double seconds = 0, bool differs = false);

  EngineSetup setup_;
  State state_;
  Graph graph_;
  KeptValues values_{state_, graph_};
  BlobStore blobs_;
  FileHashes file_hashes_;
  std::map<std::string_view, Provider> providers_;
  TypeMap loans_;
  TypeMap memos_;
  std::atomic<int64_t> saved_at_ns_;
  std::atomic<size_t> compared_ = 0;
  int64_t earlier_blob_bytes_ = 0;
  mutable std::mutex mutex_;
  std::vector<Hash> blobs_in_use_;
  std::map<std::pair<AssetId, std::string>, Run> runs_;
};

}  // namespace bakewell
