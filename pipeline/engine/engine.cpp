#include "engine/engine.h"

#include <algorithm>
#include <mutex>

#include "core/groups.h"
#include "engine/cache_trim.h"
#include "engine/critical_path.h"
#include "engine/shared_cache.h"
#include "engine/task_graph.h"
#include "engine/timeline.h"
#include "os/clock.h"
#include "os/listing.h"

namespace bakewell {
namespace {

using Mode = EngineSetup::Mode;

// Of `Trace`, and of how its result is serialised.
constexpr int trace_version = 2;
constexpr size_t traces_kept_per_key = 16;
// A build that is killed loses about this much work, or more once its state is so large that saving holds it up.
constexpr double save_interval_s = 5;
constexpr int64_t work_for_each_save = 30;
constexpr int64_t state_share_of_cache = 8;
constexpr const char* blob_bytes_key = "blob bytes";
// A larger result is kept as a blob, so that it is not loaded only to learn that its reads have changed. Its trace
// holds this mark and the blob's hash.
constexpr size_t most_result_bytes_in_trace = 65'536;
constexpr std::string_view result_in_blob = "result in blob ";

/// By step and asset: the blobs of each result that some unit has used.
constexpr Index<std::vector<Hash>> steps_index{"steps"};
constexpr Index<std::pair<AssetId, std::string>> skipped_index{"skipped steps"};

std::string latest_key(const AssetId& asset, const std::string& step) { return "latest " + step + " " + asset.text(); }

Hash id_of(const Trace& trace) { return hash_values(trace.key, trace.reads); }

/// Enough to tell from two timelines which step was the first to give another result for the same inputs.
Timeline::Details details_of(const StepKind& kind, const Trace& trace) {
  return {{"version", std::to_string(kind.version)},
          {"inputs", id_of(trace).hex()},
          {"result", hash_bytes(trace.result).hex()}};
}

}  // namespace

Engine::Engine(EngineSetup setup)
    : setup_(std::move(setup)),
      state_(setup_.state_folder + "/state.db"),
      graph_(state_, setup_.graph),
      blobs_(setup_.blob_folder, scratch_folder(), setup_.shared),
      file_hashes_(setup_.root, state_),
      saved_at_ns_(steady_clock_ns()) {
  const auto known = state_.get(blob_bytes_key);
  if (setup_.weighs_cache)
    earlier_blob_bytes_ = known ? from_bytes<int64_t>(*known) : trim_cache(setup_.blob_folder, {}).bytes;
  provide(file_read, [this](const std::string& path) { return file_hashes_.of_source(path); });
  provide(spelling_read, [this](const std::string& path) { return hash_values(real_spelling(root(), path)); });
}

std::optional<Hash> Engine::current_hash(const ReadId& id) const {
  const auto provider = providers_.find(id.kind_word());
  if (provider == providers_.end()) return std::nullopt;
  return provider->second(id.name());
}

bool Engine::holds_on_any_checkout(const Read& read) {
  const std::optional<Hash> now = current_hash(read.id);
  return now == read.hash || (read.id.is(file_read) && now != Hash{} && file_hashes_.holds(read.id.name(), read.hash));
}

std::vector<Hash> Engine::hashes_at(const std::string& key) {
  const auto bytes = state_.get(key);
  return bytes ? from_bytes<std::vector<Hash>>(*bytes) : std::vector<Hash>{};
}

std::optional<Trace> Engine::accept_if_it_holds(const Hash& key, const std::optional<std::string>& record,
                                                const Accept& accept, CurrentHashes& known) {
  if (!record) return std::nullopt;
  try {
    auto trace = from_bytes<Trace>(*record);
    const auto holds = [&](const Read& read) {
      if (!read.id.is(file_read)) return current_hash(read.id) == read.hash;
      const auto [entry, is_new] = known.try_emplace(read.id);
      if (is_new) entry->second = current_hash(read.id);
      return entry->second == read.hash;
    };
    const auto is_at_hand = [&](const Hash& blob) { return !setup_.checks_blobs || blobs_.find(blob); };
    if (trace.key != key || !std::all_of(trace.reads.begin(), trace.reads.end(), holds) ||
        !std::all_of(trace.blobs.begin(), trace.blobs.end(), is_at_hand))
      return std::nullopt;
    if (trace.result.starts_with(result_in_blob)) {
      auto result = blobs_.find_local(from_bytes<Hash>(trace.result.substr(result_in_blob.size())));
      if (!result) return std::nullopt;
      trace.result = std::move(*result);
    }
    accept(trace);
    return trace;
  } catch (const FormatError&) {
    return std::nullopt;
  }
}

std::optional<Hash> Engine::recall(const Hash& key, const Accept& accept) {
  CurrentHashes known;
  for (const Hash& id : hashes_at("traces " + key.hex())) {
    const auto trace = accept_if_it_holds(key, state_.get("trace " + id.hex()), accept, known);
    if (!trace) continue;
    note_use_of(trace->blobs);
    offer(id, *trace);
    return id;
  }
  for (const ListedBlob& record : setup_.shared != nullptr ? setup_.shared->records(key) : std::vector<ListedBlob>{}) {
    const auto trace = accept_if_it_holds(key, setup_.shared->fetch(record.hash), accept, known);
    if (!trace) continue;
    const Hash id = id_of(*trace);
    setup_.shared->credit(trace->seconds);
    if (setup_.mode != Mode::normal) return id;
    remember(id, *trace);
    if (setup_.shared->takes_uploads()) state_.set(offered_key(id), "");
    return id;
  }
  return std::nullopt;
}

std::vector<Read> Engine::reads_of_project(const Trace& trace) {
  std::vector<Read> reads = trace.reads;
  std::erase_if(reads, [](const Read& read) { return read.id.is(libraries_read); });
  return reads;
}

Hash Engine::key_of(const AssetId& asset, const StepKind& kind, const Hash& arguments) const {
  return hash_values(trace_version, setup_.salt, std::string(kind.name), kind.version, asset, arguments);
}

std::vector<Read> Engine::last_reads_of(const Hash& key) {
  const std::vector<Hash> ids = hashes_at("traces " + key.hex());
  const auto record = ids.empty() ? std::nullopt : state_.get("trace " + ids.front().hex());
  return record ? from_bytes<Trace>(*record).reads : std::vector<Read>{};
}

void Engine::run_bytes(const AssetId& asset, const StepKind& kind, const Hash& arguments, const ComputeBytes& compute,
                       const Accept& accept) {
  const Hash key = key_of(asset, kind, arguments);
  const bool dry_run = setup_.mode == Mode::dry_run;
  const int64_t lookup_ns = steady_clock_ns();
  const Accept use = [&](const Trace& trace) {
    accept(trace);
    add_to_graph(asset, kind, trace.blobs);
  };
  std::optional<std::string> cached_result;
  if (setup_.mode == Mode::verify) {
    recall(key, [&](const Trace& trace) { cached_result = trace.result; });
  } else if (const auto id = recall(key, use)) {
    const bool fresh = contains(hashes_at(latest_key(asset, kind.name)), *id);
    if (!fresh && setup_.timeline != nullptr)
      setup_.timeline->add(asset.text(), std::string(kind.name) + ",cached", lookup_ns);
    return note(asset, kind, fresh ? StepResult::fresh : dry_run ? StepResult::pending : StepResult::cached, id);
  }
  if (dry_run) note(asset, kind, StepResult::pending);
  if (!compute || (dry_run && kind.final)) return;

  StepContext step(*this);
  const int64_t start_ns = steady_clock_ns();
  Trace trace{key};
  try {
    const std::string outer_label = WorkStrand::label();
    WorkStrand::relabel(std::string(kind.name) + " steps");
    trace.result = compute(step);
    WorkStrand::relabel(outer_label);
  } catch (const std::bad_alloc&) {
    throw MachineError("ran out of memory in the step '" + std::string(kind.name) + "' of " + asset.text() +
                       ". Give it more, lower --jobs, or make that asset smaller");
  }
  trace.seconds = seconds_since(start_ns);
  trace.blobs = step.blobs_;
  for (const auto& [id, hash] : step.reads_) {
    trace.reads.push_back({id, hash});
    // Which also gives the unit its edges to what another process read for the step.
    if ((id.is(file_read) || id.is(program_read)) && current_hash(id) != hash) distrust_looks();
  }
  if (setup_.timeline != nullptr) setup_.timeline->add(asset.text(), kind.name, start_ns, details_of(kind, trace));
  use(trace);
  if (step.failed_) {
    distrust_looks();
    note(asset, kind, StepResult::failed, {}, trace.seconds);
  } else if (setup_.mode == Mode::verify) {
    compared_ += cached_result ? 1 : 0;
    note(asset, kind, StepResult::built, {}, trace.seconds, cached_result && *cached_result != trace.result);
  } else if (!dry_run) {
    const Hash id = id_of(trace);
    remember(id, trace);
    upload(id, trace);
    note(asset, kind, StepResult::built, id, trace.seconds);
  }
}

void Engine::remember(const Hash& id, const Trace& trace) {
  note_use_of(trace.blobs);
  std::vector<Hash> ids = hashes_at("traces " + trace.key.hex());
  std::erase(ids, id);
  ids.insert(ids.begin(), id);
  ids.resize(std::min(ids.size(), traces_kept_per_key));
  if (trace.result.size() > most_result_bytes_in_trace || trace.result.starts_with(result_in_blob)) {
    const Hash blob = blobs_.put(trace.result);
    note_use_of({blob});
    const std::string mark = std::string(result_in_blob) + to_bytes(blob);
    state_.set("trace " + id.hex(), to_bytes(Trace{trace.key, trace.reads, trace.blobs, mark, trace.seconds}));
  } else {
    state_.set("trace " + id.hex(), to_bytes(trace));
  }
  state_.set("traces " + trace.key.hex(), to_bytes(ids));
  if (seconds_since(saved_at_ns_) > save_interval_s) {
    const int64_t start_ns = saved_at_ns_ = steady_clock_ns();
    state_.save();
    saved_at_ns_ = start_ns + (steady_clock_ns() - start_ns) * work_for_each_save;
  }
}

std::string Engine::offered_key(const Hash& id) const {
  return "offered " + hash_values(setup_.shared->identity(), id).hex();
}

/// What was built before this cache was named, or before it was emptied, belongs in it too.
void Engine::offer(const Hash& id, const Trace& trace) {
  if (setup_.shared == nullptr || !setup_.shared->takes_uploads() || setup_.mode != Mode::normal) return;
  if (!setup_.offers_again && state_.get(offered_key(id))) return;
  const std::vector<ListedBlob> listed = setup_.shared->records(trace.key);
  if (std::none_of(listed.begin(), listed.end(), [&](const ListedBlob& record) { return record.path == id.hex(); }))
    return upload(id, trace);
  state_.set(offered_key(id), "");
}

void Engine::upload(const Hash& id, const Trace& trace) {
  if (setup_.shared == nullptr || !setup_.shared->takes_uploads()) return;
  for (const Hash& blob : trace.blobs) {
    const auto bytes = blobs_.find_local(blob);
    if (!bytes) return;
    setup_.shared->upload(blob, *bytes);
  }
  setup_.shared->add_record(trace.key, id, to_bytes(trace));
  if (setup_.shared->takes_uploads()) state_.set(offered_key(id), "");
}

void Engine::add_to_graph(const AssetId& asset, const StepKind& kind, const std::vector<Hash>& blobs) {
  if (graph_.is_kept() && UnitRun::current() != nullptr)
    graph_.put(steps_index, kind.name + (" " + asset.text()), blobs);
}

void Engine::note(const AssetId& asset, const StepKind& kind, StepResult result, const std::optional<Hash>& trace,
                  double seconds, bool differs) {
  if (!trace) add_to_graph(asset, kind, {});
  if (result == StepResult::skipped && graph_.is_kept() && UnitRun::current() != nullptr)
    graph_.put(skipped_index, "", {asset, kind.name});
  const std::lock_guard lock(mutex_);
  Run& run = runs_[{asset, kind.name}];
  run.result = std::max(run.result, result);
  run.seconds += seconds;
  run.differs = run.differs || differs;
  if (trace) run.traces.push_back(*trace);
}

std::vector<StepRecord> Engine::records() const {
  const std::lock_guard lock(mutex_);
  std::vector<StepRecord> records;
  records.reserve(runs_.size());
  for (const auto& [step, run] : runs_) records.push_back({step.first, step.second, run.result, run.seconds});
  auto skipped = graph_.entries(skipped_index);
  sort_unique(skipped);
  for (const auto& step : skipped) {
    if (!runs_.contains(step)) records.push_back({step.first, step.second, StepResult::skipped});
  }
  std::inplace_merge(
      records.begin(), records.begin() + std::ssize(runs_), records.end(),
      [](const auto& a, const auto& b) { return std::tie(a.asset, a.step) < std::tie(b.asset, b.step); });
  return records;
}

size_t Engine::count_of_steps_beside(const std::vector<StepRecord>& records) const {
  const size_t all = graph_.key_count(steps_index);
  return all - std::min(all, records.size());
}

std::vector<StepRecord> Engine::differences() const {
  std::vector<StepRecord> steps = records();
  std::erase_if(steps, [&](const StepRecord& step) { return !runs_.at({step.asset, step.step}).differs; });
  return steps;
}

void Engine::note_use_of(const std::vector<Hash>& blobs) {
  const std::lock_guard lock(mutex_);
  append(blobs_in_use_, blobs);
}

/// Measuring the folder is slow, so an upper bound of its size is carried from run to run.
void Engine::trim_blobs() {
  int64_t bytes = earlier_blob_bytes_ + blobs_.written_bytes();
  if (bytes > setup_.most_cache_bytes) {
    // Well under the limit, so that the next run need not do this again.
    const int64_t target_bytes = setup_.most_cache_bytes / 4 * 3;
    for (const std::vector<Hash>& blobs : graph_.all_entries(steps_index)) append(blobs_in_use_, blobs);
    sort_unique(blobs_in_use_);
    bytes = std::min(target_bytes, trim_cache(setup_.blob_folder, target_bytes, blobs_in_use_).bytes);
  }
  if (bytes != earlier_blob_bytes_) state_.set(blob_bytes_key, to_bytes(bytes));
}

void Engine::trim_state() {
  const int64_t most_bytes = setup_.most_cache_bytes / state_share_of_cache;
  if (!graph_.was_stored()) return state_.trim(most_bytes);
  if (!state_.has_outgrown(most_bytes)) return;
  // Only a run of every unit shows which results are in use, so the next is to be one.
  graph_.drop();
  state_.save();
}

void Engine::finish() {
  for (auto& [step, run] : runs_) {
    if (setup_.mode != Mode::normal || run.result == StepResult::fresh) continue;
    sort_unique(run.traces);
    state_.set(latest_key(step.first, step.second), to_bytes(run.traces));
  }
  if (setup_.mode == Mode::normal) {
    graph_.commit();
    trim_blobs();
  }
  // After an edit, to stop the workers and free the memory takes about as long as to save.
  in_parallel(2, [&](size_t job) {
    if (job == 0) return state_.save();
    loans_ = {};
    memos_ = {};
    values_.free_memory();
    graph_.free_memory();
  });
  if (setup_.mode == Mode::normal) trim_state();
}

void Engine::abandon() {
  if (blobs_.written_bytes() > 0) state_.set(blob_bytes_key, to_bytes(earlier_blob_bytes_ + blobs_.written_bytes()));
  state_.save();
}

}  // namespace bakewell
