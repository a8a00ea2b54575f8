#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "core/text.h"
#include "engine/graph_nodes.h"
#include "os/looks.h"

namespace bakewell {

struct UnitKind {
  const char* name = "";
  /// It runs while the assets are still being made, and sees those that it follows as they are in memory.
  bool makes_assets = false;
};

/// Where looks are not recorded.
struct Unwatched {
  Names folders;       ///< They hold only caches.
  std::string except;  ///< One below them that holds sources. It may be empty.

  bool holds(const std::string& path) const;
};

/// All that one run of one unit reads and puts. It is the `LookObserver` of every thread that works for the unit.
class UnitRun final : public LookObserver {
 public:
  struct Put {
    NodeId target;
    const char* index = nullptr;  ///< Null for the value of a kept unit.
    std::string key;              ///< Only where some unit follows it.
    std::string value;
  };

  /// With a null `unwatched`, as for a graph that is not kept, no look is recorded.
  UnitRun(const UnitKind& of_kind, std::string of_key, GraphNode::Role in_role, const Unwatched* unwatched)
      : kind(of_kind), key(std::move(of_key)), id(NodeId::of(kind.name, key)), role(in_role), unwatched_(unwatched) {}

  /// Null outside any unit.
  static UnitRun* current() { return dynamic_cast<UnitRun*>(look_observer()); }
  static bool is_making_assets() { return current() != nullptr && current()->kind.makes_assets; }
  static NodeId id_of_look(FileLook::Kind kind, const std::string& path);

  void saw(const FileLook& look) override;
  /// The unit then runs again next time, whatever has changed.
  void distrust() override;
  void read(const NodeId& node);
  void put(Put entry);
  /// For a unit that finds nothing left to keep watch on.
  void forget_reads();

  const UnitKind kind;
  const std::string key;
  const NodeId id;
  const GraphNode::Role role;

  // Only once it is over.
  std::vector<NodeId> reads;
  std::vector<std::pair<NodeId, FileLook>> looks;
  std::vector<Put> puts;
  bool is_trusted = true;

 private:
  const Unwatched* unwatched_;
  std::mutex mutex_;
};

}  // namespace bakewell
