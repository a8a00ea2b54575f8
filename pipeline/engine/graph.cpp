#include "engine/graph.h"

#include <algorithm>
#include <cassert>
#include <stdexcept>
#include <utility>

#include "core/groups.h"
#include "engine/settlement.h"
#include "engine/task_graph.h"
#include "os/system.h"

namespace bakewell {
namespace {

constexpr size_t head_page = 0;
constexpr PageRange node_pages{1, 2};
constexpr PageRange file_pages{2, 2};

struct GraphHead {
  std::map<std::string, Names> stale;
  std::map<std::string, size_t> key_counts;
  Names keyless_units;
};

NodeId id_of_value(const UnitKind& kind, const std::string& key) {
  return NodeId::of(kind.name + std::string("="), key);
}

NodeId id_of_index_key(const char* index, const std::string& key) { return NodeId::of(index + std::string("["), key); }

void record_read(const NodeId& node) {
  if (UnitRun* unit = UnitRun::current()) unit->read(node);
}

}  // namespace

Graph::Graph(State& state, GraphSetup setup)
    : unwatched_(std::move(setup.unwatched)),
      may_find_changes_late_(setup.may_find_changes_late),
      pages_(state, std::move(setup.name), setup.identity, setup.starts_afresh),
      nodes_(pages_, node_pages),
      files_(pages_, file_pages),
      stored_head_(pages_.read(head_page)) {
  if (stored_head_.empty()) return;
  const auto head = from_bytes<GraphHead>(stored_head_);
  for (const auto& [kind, keys] : head.stale) stale_[kind] = {keys.begin(), keys.end()};
  key_counts_ = {head.key_counts.begin(), head.key_counts.end()};
  keyless_units_ = {head.keyless_units.begin(), head.keyless_units.end()};
}

void Graph::take_new_answer(const FileLook& look) {
  GraphNode& node = nodes_.edit(UnitRun::id_of_look(look.kind, look.path));
  if (node.role != GraphNode::Role::look) throw GraphDamaged("a look has no node");
  const bool has_changed = look.answer == 0 || look.answer != node.answer;
  // Readers that run again will tell for themselves whether the file had settled.
  const bool can_be_trusted = look.is_settled || (has_changed && look.kind == FileLook::Kind::stamp);
  node.answer = look.answer;
  files_.set({node.sheet, node.key}, can_be_trusted ? look.shortcut : 0);
  if (has_changed) make_stale(node.readers);
}

void Graph::find_changes(const std::optional<HeardChanges>& heard, const std::string& late_folder) {
  using enum FileLook::Kind;
  std::set<uint32_t> sheets;
  const auto pick = [&](FileLook::Kind kind, const std::string& path) {
    if (const GraphNode* node = nodes_.find(UnitRun::id_of_look(kind, path))) sheets.insert(node->sheet);
  };
  for (const std::string& path : heard ? heard->paths : Names{}) {
    for (const FileLook::Kind kind : {stamp, presence, entry, destination}) pick(kind, path);
    for (const FileLook::Kind kind : {listing, full_listing}) pick(kind, path.substr(0, path.rfind('/')) + "/.");
  }
  const bool has_late_folder = may_find_changes_late_ && !heard && !late_folder.empty() && job_count() > 1;
  const auto is_late = [&](uint32_t /*sheet*/, const std::string& folder) {
    return has_late_folder && folder.starts_with(late_folder);
  };
  FileTable::Comparison comparison(files_, [&](uint32_t sheet, const std::string& folder) {
    return heard ? sheets.contains(sheet) || !heard->hears(folder) : !is_late(sheet, folder);
  });
  in_parallel(job_count(), [&](size_t /*job*/) { comparison.work(); });
  if (has_late_folder) {
    late_work_ = std::async(std::launch::async, [&late = late_comparison_.emplace(files_, is_late)] {
      lower_priority_of_thread();
      late.work();
    });
  }
  for (const FileLook& look : comparison.changed_looks()) take_new_answer(look);
}

Names Graph::find_late_changes() {
  if (!late_work_.valid()) return {};
  in_parallel(job_count() - 1, [&](size_t /*job*/) { late_comparison_->work(); });
  late_work_.get();
  const UnitNames before = stale_;
  for (const FileLook& look : late_comparison_->changed_looks()) {
    // Its last reader may have run meanwhile.
    if (nodes_.find(UnitRun::id_of_look(look.kind, look.path)) != nullptr) take_new_answer(look);
  }
  Names kinds;
  for (const auto& [kind, keys] : stale_) {
    if (keys.size() > (before.contains(kind) ? before.at(kind).size() : 0)) kinds.push_back(kind);
  }
  return kinds;
}

void Graph::note_own_writes(const Names& paths) {
  if (!is_kept()) return;
  using enum FileLook::Kind;
  std::vector<FileLook> stamps(paths.size());
  in_parallel_batches(paths.size(), [&](size_t i) { stamps[i] = look_again(stamp, paths[i]); });
  for (const FileLook& look : stamps) {
    own_shortcuts_[look.path] = look.shortcut;
    if (nodes_.find(UnitRun::id_of_look(stamp, look.path)) != nullptr) take_new_answer(look);
  }
}

bool Graph::is_stale(std::string_view kind, const std::string& key) const {
  const auto keys = stale_.find(kind);
  return keys != stale_.end() && keys->second.contains(key);
}

void Graph::make_stale(std::vector<NodeId> units) {
  while (!units.empty()) {
    const GraphNode* node = nodes_.find(units.back());
    units.pop_back();
    if (node != nullptr && stale_[node->kind].insert(node->key).second) append(units, node->readers);
  }
}

void Graph::make_named_stale(std::string_view kind, const std::string& key) {
  stale_[std::string(kind)].insert(key);
  if (const GraphNode* node = nodes_.find(NodeId::of(kind, key))) make_stale(node->readers);
}

Names Graph::stale_keys(const UnitKind& kind) const {
  const auto keys = stale_.find(kind.name);
  return keys == stale_.end() ? Names{} : Names(keys->second.begin(), keys->second.end());
}

bool Graph::is_due(const UnitKind& kind, const std::string& key) const {
  if (is_stale(kind.name, key)) return true;
  return key.empty() ? !keyless_units_.contains(kind.name) : nodes_.find(NodeId::of(kind.name, key)) == nullptr;
}

void Graph::update(const UnitKind& kind, const Work& work) {
  const Names keys = stale_keys(kind);
  // Many are so brief that to hand each out would take longer.
  const size_t keys_a_turn = 1 + keys.size() / (64 * job_count());
  in_parallel((keys.size() + keys_a_turn - 1) / keys_a_turn, [&](size_t turn) {
    for (size_t i = turn * keys_a_turn; i < std::min(keys.size(), (turn + 1) * keys_a_turn); ++i)
      run(kind, keys[i], [&] { work(keys[i]); });
  });
  settle();
}

void Graph::update_one(const UnitKind& kind, const std::string& key, const std::function<void()>& work) {
  if (is_due(kind, key)) run(kind, key, work);
  settle();
}

void Graph::refresh(const UnitKind& kind, const Compute& compute) {
  const auto is_reader_stale = [&](const NodeId& reader) {
    const GraphNode* node = nodes_.find(reader);
    return node == nullptr || is_stale(node->kind, node->key);
  };
  Names keys = stale_keys(kind);
  std::erase_if(keys, [&](const std::string& key) {
    const GraphNode* value = nodes_.find(id_of_value(kind, key));
    return value == nullptr || std::all_of(value->readers.begin(), value->readers.end(), is_reader_stale);
  });
  in_parallel(keys.size(), [&](size_t i) { value_of(kind, keys[i], compute); });
  settle();
}

void Graph::settle() {
  if (UnitRun::current() != nullptr) throw std::logic_error("a batch cannot end inside a unit");
  for (const auto& unit : finished_) {
    ++run_counts_[unit->kind.name];
    if (unit->key.empty() && unit->role == GraphNode::Role::unit) keyless_units_.insert(unit->kind.name);
  }
  // Each round may leave units that nothing reads. The next drops them, as if they had run and done nothing.
  for (auto units = std::exchange(finished_, {}); !units.empty();) units = settle_units(*this, units);
}

void Graph::commit() {
  assert(!late_work_.valid());
  if (!is_kept()) return;
  settle();
  make_stale(std::vector(distrusted_.begin(), distrusted_.end()));
  // A unit may have used what another left in memory, after that one had gone stale again.
  for (const auto& [kind, keys] : UnitNames(stale_)) {
    for (const std::string& key : keys) make_named_stale(kind, key);
  }
  GraphHead head{.key_counts = {key_counts_.begin(), key_counts_.end()},
                 .keyless_units = {keyless_units_.begin(), keyless_units_.end()}};
  for (const auto& [kind, keys] : stale_) {
    if (!keys.empty()) head.stale[kind] = {keys.begin(), keys.end()};
  }
  if (std::string bytes = to_bytes(head); bytes != stored_head_)
    pages_.write(head_page, stored_head_ = std::move(bytes));
  nodes_.save();
  files_.save();
  pages_.commit();
}

void Graph::finish(std::shared_ptr<UnitRun> unit) {
  sort_unique(unit->reads);
  std::stable_sort(unit->puts.begin(), unit->puts.end(),
                   [](const UnitRun::Put& a, const UnitRun::Put& b) { return a.target < b.target; });
  const std::lock_guard lock(mutex_);
  finished_.push_back(std::move(unit));
}

void Graph::run_as(const UnitKind& kind, const std::string& key, GraphNode::Role role,
                   const std::function<void()>& work) {
  auto unit = std::make_shared<UnitRun>(kind, key, role, is_kept() ? &unwatched_ : nullptr);
  try {
    const ObservingLooks observing(unit.get());
    work();
  } catch (...) {
    // The unit that asked for this one may go on, and nothing tells it what this one had read.
    distrust_looks();
    throw;
  }
  finish(std::move(unit));
}

void Graph::run(const UnitKind& kind, const std::string& key, const std::function<void()>& work) {
  run_as(kind, key, GraphNode::Role::unit, work);
}

void Graph::run_shared(const UnitKind& kind, const std::string& key, const std::function<void()>& work) {
  run_as(kind, key, GraphNode::Role::shared_unit, work);
}

std::string Graph::value_of(const UnitKind& kind, const std::string& key, const Compute& compute) {
  const NodeId id = id_of_value(kind, key);
  record_read(id);
  const GraphNode* stored = nodes_.find(id);
  if (stored != nullptr && !stored->entries.empty() && !is_stale(kind.name, key)) return stored->entries.front().value;
  std::string value;
  run(kind, key, [&] {
    value = compute(key);
    UnitRun::current()->put({id, nullptr, "", value});
  });
  return value;
}

void Graph::depend_on(const UnitKind& kind, const std::string& key) { record_read(NodeId::of(kind.name, key)); }

void Graph::depend_on_value(const UnitKind& kind, const std::string& key) { record_read(id_of_value(kind, key)); }

const std::vector<GraphEntry>& Graph::entry_bytes(const char* index, const std::string& key) const {
  static const std::vector<GraphEntry> none;
  const NodeId id = id_of_index_key(index, key);
  if (UnitRun* unit = UnitRun::current()) {
    // A unit needs no edge to the key that it follows.
    const auto follower = followers_.find(index);
    if (follower == followers_.end() || follower->second.kind != unit->kind.name || key != unit->key) unit->read(id);
  }
  // Most indexes of a sound project are empty, and no page need be read to tell that.
  if (const auto count = key_counts_.find(index); count == key_counts_.end() || count->second == 0) return none;
  const GraphNode* node = nodes_.find(id);
  return node == nullptr ? none : node->entries;
}

void Graph::put_bytes(const char* index, const std::string& key, std::string value) {
  UnitRun* unit = UnitRun::current();
  if (unit == nullptr) throw std::logic_error(std::string("only a unit can put an entry in ") + index);
  unit->put({id_of_index_key(index, key), index, followers_.contains(index) ? key : "", std::move(value)});
}

}  // namespace bakewell
