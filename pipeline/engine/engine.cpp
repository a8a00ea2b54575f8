#include "engine/engine.h"

#include "core/files.h"
#include "core/groups.h"

namespace bakewell {
namespace {

constexpr size_t traces_kept_per_key = 16;
// A build that is killed loses no more work than this.
constexpr int64_t save_interval_ns = 5'000'000'000;

std::string latest_key(const std::string& asset, const std::string& step) { return "latest " + step + " " + asset; }

}  // namespace

struct Engine::Trace {
  std::vector<Read> reads;
  std::vector<Hash> blobs;
  std::string result;
};

void StepContext::depend_on(const std::string& name) {
  if (!reads_.contains(name)) saw(name, engine_.current_hash(name));
}

std::optional<std::string> StepContext::read_source(const std::string& path, std::optional<SourceFault>& fault) {
  using Kind = SourceFault::Kind;
  try {
    auto bytes = read_file(join_path(engine_.root(), path));
    saw("file:" + path, bytes ? hash_bytes(*bytes) : Hash{});
    if (!bytes) {
      depend_on("spelling:" + path);
      const auto real = real_spelling(engine_.root(), path);
      fault = {real ? Kind::wrong_case : Kind::missing, path, real.value_or("")};
    } else if (bytes->empty()) {
      fault = {Kind::unreadable, path, "it is empty"};
    } else if (bytes->starts_with("version https://git-lfs")) {
      fault = {Kind::lfs_pointer, path, ""};
    } else {
      return bytes;
    }
  } catch (const FormatError& error) {
    mark_failed();
    fault = {Kind::unreadable, path, error.what()};
  }
  return std::nullopt;
}

Hash StepContext::store(std::string_view bytes) { return blobs_.emplace_back(engine_.blobs().put(bytes)); }

Engine::Engine(const std::string& root, const std::string& state_folder, std::string salt, bool dry_run)
    : root_(root),
      salt_(std::move(salt)),
      dry_run_(dry_run),
      state_(state_folder + "/state.db"),
      blobs_(state_folder + "/cache"),
      file_hashes_(root, state_),
      saved_at_ns_(wall_clock_ns()) {
  provide("file", [this](const std::string& path) { return file_hashes_.of(path); });
  provide("spelling", [this](const std::string& path) { return hash_values(real_spelling(root_, path)); });
}

Hash Engine::current_hash(const std::string& name) const {
  const size_t colon = name.find(':');
  const auto provider = providers_.find(name.substr(0, colon));
  return provider == providers_.end() ? Hash{} : provider->second(name.substr(colon + 1));
}

std::vector<Hash> Engine::hashes_at(const std::string& key) {
  const auto bytes = state_.get(key);
  return bytes ? from_bytes<std::vector<Hash>>(*bytes) : std::vector<Hash>{};
}

bool Engine::holds(const Trace& trace) const {
  return std::all_of(trace.reads.begin(), trace.reads.end(),
                     [&](const Read& read) { return current_hash(read.name) == read.hash; }) &&
         std::all_of(trace.blobs.begin(), trace.blobs.end(), [&](const Hash& blob) { return blobs_.has(blob); });
}

void Engine::run_bytes(const std::string& asset, const StepKind& kind, const Hash& settings,
                       const std::function<std::string(StepContext&)>& compute, const Accept& accept) {
  const Hash key = hash_values(salt_, std::string(kind.name), kind.version, asset, settings);
  for (const Hash& id : hashes_at("traces " + key.hex())) {
    const auto bytes = state_.get("trace " + id.hex());
    if (!bytes) continue;
    try {
      const auto trace = from_bytes<Trace>(*bytes);
      if (!holds(trace)) continue;
      accept(trace.result, trace.reads);
    } catch (const FormatError&) {
      continue;  // Another build of Bakewell wrote it.
    }
    const StepResult reused = dry_run_ ? StepResult::pending : StepResult::cached;
    note(asset, kind, contains(hashes_at(latest_key(asset, kind.name)), id) ? StepResult::fresh : reused, id);
    return;
  }
  if (dry_run_) note(asset, kind, StepResult::pending);
  if (dry_run_ && kind.final) return;

  StepContext step(*this);
  Trace trace;
  const int64_t start_ns = wall_clock_ns();
  trace.result = compute(step);
  const double seconds = static_cast<double>(wall_clock_ns() - start_ns) / 1e9;
  for (const auto& [name, hash] : step.reads_) trace.reads.push_back({name, hash});
  trace.blobs = step.blobs_;
  if (step.failed_) {
    note(asset, kind, StepResult::failed, {}, seconds);
  } else if (!dry_run_) {
    const Hash id = hash_values(key, trace.reads);
    remember(key, id, to_bytes(trace));
    note(asset, kind, StepResult::built, id, seconds);
  }
  accept(trace.result, trace.reads);
}

void Engine::remember(const Hash& key, const Hash& id, std::string trace) {
  std::vector<Hash> ids = hashes_at("traces " + key.hex());
  std::erase(ids, id);
  ids.insert(ids.begin(), id);
  ids.resize(std::min(ids.size(), traces_kept_per_key));
  state_.set("trace " + id.hex(), std::move(trace));
  state_.set("traces " + key.hex(), to_bytes(ids));
  if (wall_clock_ns() - saved_at_ns_ > save_interval_ns) {
    saved_at_ns_ = wall_clock_ns();
    state_.save();
  }
}

void Engine::note(const std::string& asset, const StepKind& kind, StepResult result, const std::optional<Hash>& trace,
                  double seconds) {
  const std::lock_guard lock(mutex_);
  Run& run = runs_[{asset, kind.name}];
  run.result = std::max(run.result, result);
  run.seconds += seconds;
  if (trace) run.traces.push_back(*trace);
}

std::vector<StepRecord> Engine::records() const {
  const std::lock_guard lock(mutex_);
  std::vector<StepRecord> records;
  records.reserve(runs_.size());
  for (const auto& [step, run] : runs_) records.push_back({step.first, step.second, run.result, run.seconds});
  return records;
}

void Engine::finish() {
  for (auto& [step, run] : runs_) {
    if (dry_run_ || run.result == StepResult::fresh) continue;
    sort_unique(run.traces);
    state_.set(latest_key(step.first, step.second), to_bytes(run.traces));
  }
  state_.save();
}

}  // namespace bakewell
