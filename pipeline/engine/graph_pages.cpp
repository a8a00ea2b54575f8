#include "engine/graph_pages.h"

#include <functional>
#include <utility>

#include "engine/task_graph.h"
#include "os/files.h"

namespace bakewell {

GraphPages::GraphPages(State& state, std::string name, const Hash& identity, bool starts_afresh)
    : state_(state), name_(std::move(name)), identity_(identity) {
  const auto directory = is_kept() && !starts_afresh ? state_.get("graph " + name_) : std::nullopt;
  // The identity comes first, as another build of the program may lay the rest out in another way.
  if (directory && directory->starts_with(to_bytes(identity_)))
    commits_ = from_bytes<std::vector<uint64_t>>(std::string_view(*directory).substr(sizeof identity_));
}

std::string GraphPages::read(size_t page) const {
  if (page >= commits_.size() || commits_[page] == 0) return "";
  auto bytes = state_.get(key_of(page));
  if (!bytes || !bytes->ends_with(to_bytes(commits_[page]))) throw GraphDamaged(key_of(page) + " is lost or damaged");
  bytes->resize(bytes->size() - sizeof(uint64_t));
  return std::move(*bytes);
}

void GraphPages::commit() {
  if (!is_kept() || unsaved_.empty()) return;
  const uint64_t commit = std::hash<std::string>{}(unique_token()) | 1U;
  commits_.resize(std::max(commits_.size(), unsaved_.rbegin()->first + 1));
  std::vector<std::pair<std::string, std::string>> values;
  for (auto& [page, bytes] : std::exchange(unsaved_, {})) {
    commits_[page] = bytes.empty() ? 0 : commit;
    if (!bytes.empty()) values.emplace_back(key_of(page), std::move(bytes) + to_bytes(commit));
  }
  in_parallel_batches(values.size(), [&](size_t i) { state_.set(values[i].first, std::move(values[i].second)); });
  state_.set("graph " + name_, to_bytes(identity_, commits_));
}

}  // namespace bakewell
