#pragma once

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "core/hash.h"
#include "engine/state.h"

namespace bakewell {

/// Some of the stored graph is lost or damaged. The run must start again with none.
struct GraphDamaged : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Every `step`th page from `first`. Ranges that interleave can each grow without end.
struct PageRange {
  size_t first = 0;
  size_t step = 1;

  size_t operator[](size_t number) const { return first + number * step; }
};

/// The numbered pages in which a graph is stored, each as one value of the `State`.
///
/// To the state, a value that is lost is simply absent, but an edge that is absent gives a wrong answer. So a
/// directory names the commit that last wrote each page, and the page names it too. A page that is lost, torn or
/// left from another commit is then never taken for an empty one, whatever the disk has done.
class GraphPages {
 public:
  /// There are no pages unless they were committed under that name with that identity. With no name, none are stored.
  GraphPages(State& state, std::string name, const Hash& identity, bool starts_afresh = false);

  bool is_kept() const { return !name_.empty(); }
  /// Whether this run began with pages.
  bool was_stored() const { return was_stored_; }

  /// Empty for one that was never written. Safe on any thread. Throws GraphDamaged.
  std::string read(size_t page) const;
  enum class Packing { deflated, plain };
  /// Nothing is stored until `commit`.
  void write(size_t page, std::string bytes, Packing packing = Packing::deflated) {
    unsaved_[page] = {std::move(bytes), packing};
  }
  /// The state's next `save` then stores them all, or none.
  void commit();
  /// The next run then begins with none.
  void drop() { state_.set(directory_key(), ""); }

 private:
  std::string directory_key() const { return "graph " + name_; }
  std::string key_of(size_t page) const { return directory_key() + " " + std::to_string(page); }

  State& state_;
  std::string name_;
  Hash identity_;
  bool was_stored_ = false;
  std::vector<uint64_t> commits_;  ///< By page. 0 for an empty one.
  std::map<size_t, std::pair<std::string, Packing>> unsaved_;
};

}  // namespace bakewell
