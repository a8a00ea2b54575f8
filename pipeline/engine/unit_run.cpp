#include "engine/unit_run.h"

#include <algorithm>

#include "core/paths.h"

namespace bakewell {

NodeId UnitRun::id_of_look(FileLook::Kind kind, const std::string& path) {
  return NodeId::of(std::string{'/', static_cast<char>('0' + static_cast<int>(kind))}, path);
}

bool Unwatched::holds(const std::string& path) const {
  const auto holds_it = [&](const std::string& folder) { return is_within(path, folder); };
  return std::any_of(folders.begin(), folders.end(), holds_it) && (except.empty() || !holds_it(except));
}

void UnitRun::saw(const FileLook& look) {
  if (unwatched_ == nullptr || unwatched_->holds(look.path)) return;
  // Such a path would name another file from another folder.
  if (!is_whole_path(look.path)) return distrust();
  const NodeId node = id_of_look(look.kind, look.path);
  const std::lock_guard lock(mutex_);
  // A file is most often looked at several times in a row.
  if (!looks.empty() && looks.back().first == node && looks.back().second.answer == look.answer) return;
  reads.push_back(node);
  looks.emplace_back(node, look);
}

void UnitRun::distrust() {
  const std::lock_guard lock(mutex_);
  is_trusted = false;
}

void UnitRun::read(const NodeId& node) {
  const std::lock_guard lock(mutex_);
  if (reads.empty() || reads.back() != node) reads.push_back(node);
}

void UnitRun::put(Put entry) {
  const std::lock_guard lock(mutex_);
  puts.push_back(std::move(entry));
}

void UnitRun::forget_reads() {
  const std::lock_guard lock(mutex_);
  reads.clear();
  looks.clear();
}

}  // namespace bakewell
