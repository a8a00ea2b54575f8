#include "engine/settlement.h"

#include <algorithm>
#include <iterator>
#include <span>
#include <tuple>

#include "core/groups.h"
#include "engine/task_graph.h"

namespace bakewell {

/// Gathers the changes of a batch by the node that they fall on, so that a key with many readers or entries is gone
/// through only once.
class Settlement {
 public:
  explicit Settlement(Graph& graph) : graph_(graph), nodes_(graph.nodes_) {}

  UnitRuns settle(const UnitRuns& units) && {
    for (const auto& unit : units) {
      if (const auto keys = graph_.stale_.find(unit->kind.name); keys != graph_.stale_.end())
        keys->second.erase(unit->key);
      graph_.distrusted_.erase(unit->id);
      if (!unit->is_trusted) graph_.distrusted_.insert(unit->id);
      settled_.insert(unit->id);
    }
    add_looks(units);
    for (const auto& unit : units) replace_edges_and_entries(*unit);
    for (auto& [id, readers] : lost_readers_) remove_readers(id, readers);
    for (auto& [id, edit] : key_edits_) replace_entries(id, edit);
    for (const auto& item : lost_readers_) drop_if_unread(item.first);
    for (const auto& unit : units) erase_if_empty(unit->id);
    return std::move(dropped_);
  }

 private:
  using Role = GraphNode::Role;
  using Puts = std::span<UnitRun::Put>;

  struct KeyEdit {
    std::vector<NodeId> replaced_owners;
    std::vector<GraphEntry> entries;
    const UnitRun::Put* any_put = nullptr;
  };

  bool is_trusted(const FileLook& look) const {
    if (look.is_settled) return true;
    const auto own = graph_.own_shortcuts_.find(look.path);
    return own != graph_.own_shortcuts_.end() && own->second == look.shortcut;
  }

  void add_look(const NodeId& id, const FileLook& look) {
    const bool trusted = is_trusted(look);
    // A listing's answer can be compared next time. A stamp's would be the same after a second save.
    const uint64_t answer = trusted || look.kind != FileLook::Kind::stamp ? look.answer : 0;
    const GraphNode* known = nodes_.find(id);
    if (known != nullptr && known->answer == answer) return;
    GraphNode& node = nodes_.edit(id);
    if (known != nullptr) {
      node.answer = 0;
      return graph_.files_.set({node.sheet, node.key}, 0);
    }
    FileTable::Place place = graph_.files_.add(look, trusted ? look.shortcut : 0);
    node = {.role = Role::look, .key = std::move(place.label), .answer = answer, .sheet = place.sheet};
  }

  void add_looks(const UnitRuns& units) {
    std::vector<const std::pair<NodeId, FileLook>*> looks;
    for (const auto& unit : units) {
      for (const auto& look : unit->looks) looks.push_back(&look);
    }
    // Their pages are read on every core, and then edited on one.
    in_parallel_batches(looks.size(), [&](size_t i) { nodes_.find(looks[i]->first); });
    // The kernel finds files fastest in the order in which they were made.
    std::sort(looks.begin(), looks.end(),
              [](const auto* a, const auto* b) { return a->second.inode < b->second.inode; });
    for (const auto* look : looks) add_look(look->first, look->second);
  }

  static uint64_t digest_of_puts(Puts puts) {
    if (puts.size() == 1) return std::hash<std::string>{}(puts.front().value);
    // Threads put them in no order.
    std::sort(puts.begin(), puts.end(), [](const auto& a, const auto& b) { return a.value < b.value; });
    std::string bytes;
    for (const UnitRun::Put& put : puts) serial::write(bytes, put.value);
    return ~std::hash<std::string>{}(bytes);
  }

  /// Returns all its writes, and notes those that are new or differ.
  std::vector<GraphWrite> gather_puts(UnitRun& unit, const std::vector<GraphWrite>& earlier) {
    std::vector<GraphWrite> writes;
    for (auto first = unit.puts.begin(); first != unit.puts.end();) {
      const NodeId target = first->target;
      const Puts puts(first,
                      std::find_if(first, unit.puts.end(), [&](const auto& put) { return put.target != target; }));
      first += static_cast<ptrdiff_t>(puts.size());
      writes.push_back({target, digest_of_puts(puts)});
      if (std::binary_search(earlier.begin(), earlier.end(), writes.back())) continue;
      KeyEdit& edit = key_edits_[target];
      edit.any_put = &puts.front();
      for (UnitRun::Put& put : puts) edit.entries.push_back({unit.id, std::move(put.value)});
    }
    return writes;
  }

  template <class T>
  static std::vector<T> lacking_from(const std::vector<T>& these, const std::vector<T>& others) {
    std::vector<T> lacking;
    std::set_difference(others.begin(), others.end(), these.begin(), these.end(), std::back_inserter(lacking));
    return lacking;
  }

  void replace_edges_and_entries(UnitRun& unit) {
    static const GraphNode none;
    const GraphNode* found = nodes_.find(unit.id);
    const GraphNode& earlier = found != nullptr ? *found : none;
    std::vector<GraphWrite> writes = gather_puts(unit, earlier.writes);
    const bool is_idle = found == nullptr && unit.is_trusted && writes.empty() && unit.reads.empty();
    if (is_idle || (earlier.role == unit.role && writes == earlier.writes && unit.reads == earlier.reads)) return;
    for (const GraphWrite& gone : lacking_from(writes, earlier.writes))
      key_edits_[gone.target].replaced_owners.push_back(unit.id);
    for (const NodeId& id : lacking_from(unit.reads, earlier.reads)) lost_readers_[id].push_back(unit.id);
    for (const NodeId& id : lacking_from(earlier.reads, unit.reads)) nodes_.edit(id).readers.push_back(unit.id);
    GraphNode& node = nodes_.edit(unit.id);
    node.role = unit.role;
    node.kind = unit.kind.name;
    node.key = unit.key;
    node.reads = std::move(unit.reads);
    node.writes = std::move(writes);
  }

  void remove_readers(const NodeId& id, std::vector<NodeId>& lost) {
    std::sort(lost.begin(), lost.end());
    std::erase_if(nodes_.edit(id).readers,
                  [&](const NodeId& reader) { return std::binary_search(lost.begin(), lost.end(), reader); });
  }

  void replace_entries(const NodeId& id, KeyEdit& edit) {
    GraphNode& node = nodes_.edit(id);
    if (const UnitRun::Put* put = edit.any_put; put != nullptr && node.role == Role::none) {
      node.role = put->index != nullptr ? Role::index_key : Role::value;
      node.kind = put->index != nullptr ? put->index : "";
      node.key = put->key;
    }
    const size_t count_before = node.entries.size();
    std::vector<NodeId>& owners = edit.replaced_owners;
    std::sort(owners.begin(), owners.end());
    std::erase_if(node.entries, [&](const GraphEntry& entry) {
      return std::binary_search(owners.begin(), owners.end(), entry.owner);
    });
    std::move(edit.entries.begin(), edit.entries.end(), std::back_inserter(node.entries));
    if (node.entries.size() > 1)
      std::sort(node.entries.begin(), node.entries.end(), [](const GraphEntry& a, const GraphEntry& b) {
        return std::tie(a.owner, a.value) < std::tie(b.owner, b.value);
      });
    tell_readers(node, count_before);
    erase_if_empty(id);
  }

  void tell_readers(const GraphNode& node, size_t count_before) {
    std::vector<NodeId> readers = node.readers;
    // Those in this batch had the new value from the unit itself.
    if (node.role == Role::value) std::erase_if(readers, [&](const NodeId& id) { return settled_.contains(id); });
    graph_.make_stale(std::move(readers));
    if (node.role != Role::index_key) return;
    ++graph_.revisions_[node.kind];
    if (count_before == 0 && !node.entries.empty()) ++graph_.key_counts_[node.kind];
    if (count_before > 0 && node.entries.empty()) --graph_.key_counts_[node.kind];
    const auto follower = graph_.followers_.find(node.kind);
    if (follower != graph_.followers_.end() && std::max(count_before, node.entries.size()) >= follower->second.least)
      graph_.make_named_stale(follower->second.kind, node.key);
  }

  void drop_unit(const NodeId& id) {
    const GraphNode* unit = nodes_.find(id);
    if (unit == nullptr) throw GraphDamaged("a value has no unit");
    // The stale list outlives the run, and has every kind's name.
    const char* kind = graph_.stale_.try_emplace(unit->kind).first->first.c_str();
    dropped_.push_back(std::make_shared<UnitRun>(UnitKind{kind}, unit->key, Role::unit, nullptr));
  }

  void drop_if_unread(const NodeId& id) {
    const GraphNode* node = nodes_.find(id);
    if (node == nullptr || !node->readers.empty()) return;
    if (node->role == Role::shared_unit) return drop_unit(id);
    if (node->role == Role::value && !node->entries.empty()) return drop_unit(node->entries.front().owner);
    if (node->role == Role::look) graph_.files_.remove({node->sheet, node->key});
    erase_if_empty(id);
  }

  void erase_if_empty(const NodeId& id) {
    const GraphNode* node = nodes_.find(id);
    if (node != nullptr && node->readers.empty() && node->entries.empty() && node->reads.empty() &&
        node->writes.empty() && !graph_.distrusted_.contains(id))
      nodes_.erase(id);
  }

  Graph& graph_;
  GraphNodes& nodes_;
  std::unordered_set<NodeId, NodeId::Hasher> settled_;
  std::unordered_map<NodeId, std::vector<NodeId>, NodeId::Hasher> lost_readers_;
  std::unordered_map<NodeId, KeyEdit, NodeId::Hasher> key_edits_;
  UnitRuns dropped_;
};

UnitRuns settle_units(Graph& graph, const UnitRuns& units) { return Settlement(graph).settle(units); }

}  // namespace bakewell
