#include "engine/step_context.h"

#include <deque>
#include <stdexcept>

#include "engine/engine.h"
#include "engine/memory_budget.h"
#include "engine/task_graph.h"
#include "os/listing.h"
#include "os/real_files.h"

namespace bakewell {
namespace {

// What importing a model takes, worker included, for each byte of its file.
constexpr int64_t memory_for_each_source_byte = 16;

}  // namespace

StepContext::~StepContext() {
  if (memory_bytes_ > 0) engine_.setup_.memory->give_back(memory_bytes_);
}

void StepContext::expect_memory(int64_t bytes) {
  if (engine_.setup_.memory == nullptr) return;
  engine_.setup_.memory->take(bytes, memory_bytes_ > 0);
  memory_bytes_ += bytes;
}

void StepContext::require_same_as(const std::vector<Read>& earlier) const {
  for (const Read& read : earlier) {
    if (const auto seen = reads_.find(read.id); seen != reads_.end() && seen->second != read.hash)
      throw MachineError(read.id.name() + " has changed since it was checked");
  }
  if (failed_) throw MachineError("its file could not be read");
}

Hash StepContext::depend_on(const ReadId& id) {
  if (const auto seen = reads_.find(id); seen != reads_.end()) return seen->second;
  const auto hash = engine_.current_hash(id);
  if (!hash) throw std::logic_error("nothing provides the read " + id.text());
  saw(id, *hash);
  return *hash;
}

std::optional<std::string> StepContext::read_source(const std::string& path, std::optional<SourceFault>& fault,
                                                    int64_t most_bytes) {
  using Kind = SourceFault::Kind;
  try {
    const auto stamp = stamp_of(join_path(engine_.root(), path));
    if (stamp && stamp->size <= most_bytes) expect_memory(stamp->size * memory_for_each_source_byte);
    auto content = engine_.file_hashes().read(path, most_bytes);
    if (content && engine_.file_hashes().is_misspelt(path)) content.reset();
    saw(file_read(path), content ? content->hash : Hash{});
    if (!content) {
      depend_on(spelling_read(path));
      const auto real = real_spelling(engine_.root(), path);
      fault = {real ? Kind::wrong_case : Kind::missing, path, real.value_or("")};
      if (!real && is_broken_link(join_path(engine_.root(), path))) {
        // No read tells a broken link from no link.
        mark_failed();
        fault->detail = "It is a link that leads nowhere.";
      }
    } else if (content->bytes.empty()) {
      fault = {Kind::unreadable, path, "it is empty"};
    } else if (is_lfs_pointer(content->bytes)) {
      fault = {Kind::lfs_pointer, path, ""};
    } else {
      return std::move(content->bytes);
    }
  } catch (const FormatError& error) {
    mark_failed();
    saw(file_read(path), FileHashes::unreadable());
    fault = {Kind::unreadable, path, error.what()};
  }
  return std::nullopt;
}

void StepContext::in_parts(size_t count, const std::function<void(size_t, StepContext&)>& work) {
  std::deque<StepContext> parts;
  for (size_t part = 0; part < count; ++part) parts.emplace_back(engine_);
  in_parallel(count, [&](size_t part) { work(part, parts[part]); });
  for (StepContext& part : parts) {
    reads_.merge(part.reads_);
    append(blobs_, part.blobs_);
    failed_ |= part.failed_;
  }
}

void StepContext::drop_reads(const std::vector<Read>& reads) {
  for (const Read& read : reads) {
    if (const auto seen = reads_.find(read.id); seen != reads_.end() && seen->second == read.hash) reads_.erase(seen);
  }
}

Hash StepContext::store(std::string_view bytes) { return blobs_.emplace_back(engine_.blobs().put(bytes)); }

const BlobStore& StepContext::blobs() const { return engine_.blobs(); }

void StepContext::with_memos(const std::function<void(TypeMap&)>& use) const {
  const std::lock_guard lock(engine_.mutex_);
  use(engine_.memos_);
}

const TypeMap& StepContext::loans() const { return engine_.loans_; }

const std::string& StepContext::project_root() const { return engine_.root(); }

std::string StepContext::scratch_folder() const { return engine_.scratch_folder(); }

bool StepContext::is_misspelt(const std::string& path) const { return engine_.file_hashes().is_misspelt(path); }

}  // namespace bakewell
