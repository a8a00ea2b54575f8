#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "engine/graph.h"

namespace bakewell {

// Work that must be done again without whatever it drops, as roads are settled again without those that are refused.
//
// Round 0 has every item, and each later round lacks those that earlier rounds dropped. A unit works out all its rounds
// at once, and each entry says in which rounds it holds. The unit repeats its work only for a round in which something
// that it read is different, so one that is far from any dropped item does it once.
//
// A round depends only on the rounds before it. So running stale units until none is left has one end, whatever the
// order, and whatever an earlier build had dropped.

struct RoundEntry {
  int from = 0;
  int until = 0;  ///< The first round in which it no longer holds.
  std::string bytes;
};

template <class Entry>
struct RoundIndex {
  Index<RoundEntry> timed;
};

struct Drop {
  int round = 0;
  int rank = 0;  ///< Of the batch that dropped it.
  std::string cause;

  friend auto operator<=>(const Drop&, const Drop&) = default;
};

/// By item.
inline constexpr Index<Drop> drops_index{"drops"};

/// Thrown to give up on one round of a unit, as what it needs waits on an item that is being dropped.
struct RoundBlocked : std::exception {};

/// The indexes as they stand in one round.
class Round {
 public:
  static constexpr int never = std::numeric_limits<int>::max();

  /// For a unit that comes after the rounds, and only reads.
  static Round first(Graph& graph) { return {graph, 0, 0}; }
  static Round last(Graph& graph) { return {graph, never - 1, 0}; }

  /// For the unit that is running: does `work` for each round that may differ from the one before. `rank` orders the
  /// batches within a round.
  static void run_all(Graph& graph, int rank, const std::function<void(Round&)>& work);

  /// For a unit that comes before the rounds.
  template <class Entry>
  static void put_for_all(Graph& graph, const RoundIndex<Entry>& index, const std::string& key,
                          const std::type_identity_t<Entry>& entry) {
    graph.put(index.timed, key, {0, never, to_bytes(entry)});
  }

  /// In the order of their bytes.
  template <class Entry>
  std::vector<Entry> entries(const RoundIndex<Entry>& index, const std::string& key) {
    std::vector<Entry> all;
    for (const std::string& bytes : entry_bytes(index.timed, key)) all.push_back(from_bytes<Entry>(bytes));
    return all;
  }
  template <class Entry>
  std::optional<Entry> find(const RoundIndex<Entry>& index, const std::string& key) {
    const Names all = entry_bytes(index.timed, key);
    return all.empty() ? std::nullopt : std::optional(from_bytes<Entry>(all.front()));
  }
  /// Throws RoundBlocked if there is none.
  template <class Entry>
  Entry need(const RoundIndex<Entry>& index, const std::string& key) {
    const Names all = entry_bytes(index.timed, key);
    if (all.empty()) throw RoundBlocked();
    return from_bytes<Entry>(all.front());
  }
  bool has(const Index<RoundEntry>& index, const std::string& key) { return !entry_bytes(index, key).empty(); }
  template <class Entry>
  void put(const RoundIndex<Entry>& index, const std::string& key, const std::type_identity_t<Entry>& entry) {
    puts_.emplace(index.timed.name, key, to_bytes(entry));
  }

  /// From the next round on.
  void drop(const std::string& item, std::string cause);
  /// The cause of each time that an earlier round has dropped it. An item may come back in another form.
  std::vector<std::string> causes_of_drops(const std::string& item);
  /// By an earlier batch of this round. What depends on it is then not worth doing, and no ground for dropping another.
  bool is_being_dropped(const std::string& item);
  /// Whether that round has come. If not, the work is done again when it does.
  bool has_reached(int round);

 private:
  /// An index, a key and a value.
  using Put = std::tuple<std::string_view, std::string, std::string>;

  Round(Graph& graph, int number, int rank) : graph_(&graph), number_(number), rank_(rank) {}

  Names entry_bytes(const Index<RoundEntry>& index, const std::string& key);
  void expect_change(int round);

  Graph* graph_;
  int number_;
  int rank_;
  int next_change_ = never;
  std::set<Put> puts_;
};

}  // namespace bakewell
