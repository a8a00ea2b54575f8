#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/graph_pages.h"

namespace bakewell {

/// A 128-bit digest of a node's kind and key. Only the build of the program that made it can make it again.
struct NodeId {
  uint64_t high = 0;
  uint64_t low = 0;

  static NodeId of(std::string_view kind, std::string_view key);

  struct Hasher {
    size_t operator()(const NodeId& id) const { return id.low; }
  };
  friend auto operator<=>(const NodeId&, const NodeId&) = default;
};

/// What one unit has put under one key of an index.
struct GraphEntry {
  NodeId owner;
  std::string value;
};

/// A key that a unit has put entries under, and a digest of those.
struct GraphWrite {
  NodeId target;
  uint64_t digest = 0;

  friend auto operator<=>(const GraphWrite&, const GraphWrite&) = default;
};

/// Anything that a unit can depend on.
struct GraphNode {
  enum class Role : char {
    none,  ///< A key that has been read, and has no entries.
    index_key,
    value,  ///< Of a kept unit, as its one entry.
    unit,
    shared_unit,  ///< One that lasts only while others read it.
    look,
  };

  Role role = Role::none;
  std::string kind;  ///< The name of its index, or of its kind of unit.
  std::string key;
  std::vector<NodeId> readers;  ///< The reverse edges.

  std::vector<GraphEntry> entries;  ///< Sorted by owner.

  // Of a unit. Both are sorted.
  std::vector<NodeId> reads;
  std::vector<GraphWrite> writes;

  // Of a look.
  uint64_t answer = 0;  ///< 0 if its readers may not all have had the same.
  uint32_t sheet = 0;   ///< Where the `FileTable` has it.
};

/// A hash table of nodes whose buckets are stored in pages. A page is read when one of its nodes is first asked for, so
/// a run pays for what it touches. The number of pages doubles as the table grows.
class GraphNodes {
 public:
  static constexpr size_t bucket_count = 16384;

  GraphNodes(GraphPages& pages, PageRange range);

  /// Null if there is none. Safe on any thread, while nothing is edited.
  const GraphNode* find(const NodeId& id) const;
  /// Makes one if there is none.
  GraphNode& edit(const NodeId& id);
  void erase(const NodeId& id);
  /// Reads every page.
  void for_each(const std::function<void(const GraphNode&)>& visit) const;

  /// Writes the pages that were edited.
  void save();
  void free_memory() { buckets_ = std::vector<Bucket>(); }

 private:
  struct Heading {
    uint64_t page_count = 1;  ///< A power of two. A bucket is on the page that its number gives, modulo this.
    uint64_t node_count = 0;

    friend bool operator==(const Heading&, const Heading&) = default;
  };
  struct Bucket {
    std::unordered_map<NodeId, GraphNode, NodeId::Hasher> nodes;
    bool is_edited = false;
    std::atomic<bool> is_read = false;
  };

  Bucket& bucket(size_t number) const;
  void read_page(size_t page) const;
  void split_pages();

  GraphPages& pages_;
  PageRange range_;  ///< The heading, and then the nodes.
  Heading stored_heading_;
  Heading heading_;
  mutable std::vector<Bucket> buckets_;
  mutable std::array<std::mutex, 64> reading_;  ///< By page, modulo their number.
};

}  // namespace bakewell
