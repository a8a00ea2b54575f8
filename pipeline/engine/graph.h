#pragma once

#include <functional>
#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "engine/file_table.h"
#include "engine/graph_nodes.h"
#include "engine/unit_run.h"

namespace bakewell {

/// A table from keys to lists of `Entry`. Any unit may put entries under any key, and they last until it runs again.
template <class Entry>
struct Index {
  const char* name = "";
};

/// A change that was found late concerns units that have had their turn. The run must start again, and find all changes
/// first.
struct LateChange : std::exception {};

struct GraphSetup {
  std::string name;  ///< Under which it is kept between runs. Empty for a graph that lasts for one.
  Hash identity;     ///< Of all that every unit depends on. A graph that was kept with another is dropped.
  Unwatched unwatched;
  bool starts_afresh = false;
  bool may_find_changes_late = true;
};

/// What a watcher has been told since the graph was last brought up to date.
struct HeardChanges {
  Names paths;
  /// Whether it would have been told of any change to the entries of a folder. The path ends in a slash.
  std::function<bool(const std::string& folder)> hears;
};

/// What each unit of work read and what it put, kept between runs so that only the readers of a change run again.
/// docs/architecture.md follows one edit through it. It knows no kind of unit, and runs one only when it is told to.
///
/// A unit is named by its kind and a key. It can depend on:
///
/// - a *look* at the file system, which `os/` reports by itself;
/// - the entries under one key of an `Index`;
/// - the *value* of a kept unit, which is stored;
/// - another unit's result in memory, which is not stored.
///
/// The first three are compared with what they were, and leave their readers alone if they are the same: that is
/// early cutoff. The last cannot be compared, so the readers of a stale unit are stale at once.
///
/// Units run in batches, on any threads. Until `settle` ends a batch, the indexes stay as they were before it. So a
/// unit must run in a later batch than those whose entries it reads.
class Graph {
 public:
  using Work = std::function<void(const std::string& key)>;
  using Compute = std::function<std::string(const std::string& key)>;

  /// Any function may throw GraphDamaged.
  Graph(State& state, GraphSetup setup);

  bool is_kept() const { return pages_.is_kept(); }
  /// Whether it began with what an earlier run left. Otherwise every unit runs.
  bool was_stored() const { return pages_.was_stored(); }

  // Before any unit runs

  /// Gives each key of that index a unit of that kind, which is stale whenever the key's entries change. Keys with
  /// fewer entries than `least` are passed over. An index has only one such kind.
  template <class Entry>
  void follow(const Index<Entry>& index, const UnitKind& kind, size_t least = 1) {
    followers_[index.name] = {kind.name, least};
  }
  /// Compares the looks with the disk, and makes the readers of those that differ stale. It compares them all, unless
  /// a watcher has heard which may have changed.
  /// The looks under `late_folder`, which ends in a slash, are compared on another thread while the first units run.
  void find_changes(const std::optional<HeardChanges>& heard = {}, const std::string& late_folder = "");

  // Between batches

  /// Ends the comparison of the late folder, and gives the kinds of unit that it has made stale. If any such kind has
  /// had its turn, the run must start again.
  Names find_late_changes();

  /// Sorted.
  Names stale_keys(const UnitKind& kind) const;
  /// Whether it is stale, or has never run.
  bool is_due(const UnitKind& kind, const std::string& key = "") const;
  /// For a change that the graph cannot see.
  void make_stale(const UnitKind& kind, const std::string& key = "") { make_named_stale(kind.name, key); }
  /// Runs the stale units of that kind as one batch, in parallel.
  void update(const UnitKind& kind, const Work& work);
  /// Runs one unit as a batch, if it is due.
  void update_one(const UnitKind& kind, const std::string& key, const std::function<void()>& work);
  /// Runs the stale kept units of that kind, so as to learn whether their readers are stale. Those whose readers
  /// are all stale anyway wait until they are asked for, as they may never be.
  void refresh(const UnitKind& kind, const Compute& compute);
  /// Something from outside that units may read, such as the date. It is the one entry under the empty key.
  template <class Entry>
  void set_input(const Index<Entry>& index, const std::type_identity_t<Entry>& value) {
    if (const auto& stored = entry_bytes(index.name, ""); stored.empty() || stored.front().value != to_bytes(value))
      run({"input"}, index.name, [&] { put(index, "", value); });
    settle();
  }
  /// Ends a batch: replaces the edges and entries of each unit that has run, and makes stale the readers of all that
  /// differs. It drops the units that nothing reads any more.
  void settle();
  /// This process has just written or removed those files. Their stamps can be trusted, new as they are.
  void note_own_writes(const Names& paths);
  /// Hands the graph to the state. Until that is saved, the stored graph is as it was.
  void commit();
  /// For the end of a run. No node may be asked for after it.
  void free_memory() { nodes_.free_memory(); }
  /// The next run then begins with none.
  void drop() { pages_.drop(); }

  /// How many keys of that index have entries.
  template <class Entry>
  size_t key_count(const Index<Entry>& index) const {
    const auto found = key_counts_.find(index.name);
    return found == key_counts_.end() ? 0 : found->second;
  }
  /// Under every key. It reads the whole graph.
  template <class Entry>
  std::vector<Entry> all_entries(const Index<Entry>& index) const {
    std::vector<Entry> all;
    nodes_.for_each([&](const GraphNode& node) {
      if (node.role == GraphNode::Role::index_key && node.kind == index.name) append_decoded(node.entries, all);
    });
    return all;
  }
  /// Those that have entries, in no order. It reads the whole graph too.
  template <class Entry>
  Names keys_in(const Index<Entry>& index) const {
    Names keys;
    nodes_.for_each([&](const GraphNode& node) {
      if (node.role == GraphNode::Role::index_key && node.kind == index.name && !node.entries.empty())
        keys.push_back(node.key);
    });
    return keys;
  }
  /// How many units of each kind have run.
  const std::map<std::string, size_t>& run_counts() const { return run_counts_; }

  // In a batch, on any thread

  void run(const UnitKind& kind, const std::string& key, const std::function<void()>& work);
  /// The same, for a unit that is to last only while others depend on it.
  void run_shared(const UnitKind& kind, const std::string& key, const std::function<void()>& work);

  /// That of a kept unit, which is run first if it is due. No two threads may ask for the same one at once.
  std::string value_of(const UnitKind& kind, const std::string& key, const Compute& compute);

  // For the unit that this thread is running. Outside any, the reads are not recorded.

  /// It uses what that unit has left in memory.
  static void depend_on(const UnitKind& kind, const std::string& key = "");
  /// It uses a value that it did not get from `value_of` itself.
  static void depend_on_value(const UnitKind& kind, const std::string& key);

  template <class Entry>
  void put(const Index<Entry>& index, const std::string& key, const std::type_identity_t<Entry>& entry) {
    put_bytes(index.name, key, to_bytes(entry));
  }
  /// In an order that does not depend on the threads'.
  template <class Entry>
  std::vector<Entry> entries(const Index<Entry>& index, const std::string& key = "") const {
    std::vector<Entry> all;
    append_decoded(entry_bytes(index.name, key), all);
    return all;
  }
  template <class Entry>
  std::optional<Entry> first(const Index<Entry>& index, const std::string& key = "") const {
    const std::vector<GraphEntry>& all = entry_bytes(index.name, key);
    return all.empty() ? std::nullopt : std::optional(from_bytes<Entry>(all.front().value));
  }
  template <class Entry>
  bool has(const Index<Entry>& index, const std::string& key = "") const {
    return !entry_bytes(index.name, key).empty();
  }
  /// For a caller that keeps the entries of the empty key in memory. It rises when the index changes, and to ask for
  /// it is to read them.
  template <class Entry>
  size_t revision_of(const Index<Entry>& index) const {
    entry_bytes(index.name, "");
    const auto found = revisions_.find(index.name);
    return found == revisions_.end() ? 0 : found->second;
  }

 private:
  friend class Settlement;
  struct Follower {
    std::string_view kind;
    size_t least = 1;
  };
  using UnitNames = std::map<std::string, std::set<std::string>, std::less<>>;  ///< Keys, by kind.

  template <class Entry>
  static void append_decoded(const std::vector<GraphEntry>& entries, std::vector<Entry>& all) {
    for (const GraphEntry& entry : entries) all.push_back(from_bytes<Entry>(entry.value));
  }

  const std::vector<GraphEntry>& entry_bytes(const char* index, const std::string& key) const;
  void put_bytes(const char* index, const std::string& key, std::string value);
  void run_as(const UnitKind& kind, const std::string& key, GraphNode::Role role, const std::function<void()>& work);

  void finish(std::shared_ptr<UnitRun> unit);
  bool is_stale(std::string_view kind, const std::string& key) const;
  /// With all that use their results in memory.
  void make_stale(std::vector<NodeId> units);
  void make_named_stale(std::string_view kind, const std::string& key);
  void take_new_answer(const FileLook& look);

  Unwatched unwatched_;
  bool may_find_changes_late_;
  GraphPages pages_;
  GraphNodes nodes_;
  FileTable files_;

  // Stored in one page.
  std::string stored_head_;
  UnitNames stale_;
  /// The kinds whose unit with the empty key has run. Every run asks of these, and their nodes may be large.
  std::set<std::string, std::less<>> keyless_units_;
  std::map<std::string, size_t, std::less<>> key_counts_;

  std::map<std::string_view, Follower> followers_;  ///< By index.
  std::unordered_set<NodeId, NodeId::Hasher> distrusted_;
  std::unordered_map<std::string, uint64_t> own_shortcuts_;  ///< By path.
  std::map<std::string, size_t> run_counts_;
  std::map<std::string, size_t, std::less<>> revisions_;  ///< By index.

  std::mutex mutex_;
  std::vector<std::shared_ptr<UnitRun>> finished_;

  std::optional<FileTable::Comparison> late_comparison_;
  std::future<void> late_work_;  ///< Last, so that it ends before what it uses is destroyed.
};

}  // namespace bakewell
