#pragma once

#include <functional>
#include <map>
#include <memory>
#include <shared_mutex>
#include <string>
#include <typeindex>
#include <utility>

#include "core/hash.h"
#include "core/serial.h"

namespace bakewell {

class Graph;
class State;

/// Stands for a large value in an entry of the graph. Two are equal if their values are.
template <class Value>
struct Kept {
  Hash hash;
};

/// The values that entries of the graph refer to. A page of the graph holds unrelated nodes, so a large entry would
/// slow every run that reads one of its neighbours. A value is decoded once in a run, and stays in memory. Safe on any
/// thread.
class KeptValues {
 public:
  KeptValues(State& state, const Graph& graph) : state_(state), graph_(graph) {}

  template <class Value>
  Kept<Value> keep(Value value) {
    std::string bytes = to_bytes(value);
    const Kept<Value> kept{hash_bytes(bytes)};
    if (find({kept.hash, typeid(Value)}) != nullptr) return kept;
    store(kept.hash, std::move(bytes));
    add({kept.hash, typeid(Value)}, std::make_shared<const Value>(std::move(value)));
    return kept;
  }

  /// Throws GraphDamaged if it has been lost.
  template <class Value>
  const Value& operator[](const Kept<Value>& kept) {
    const Key key{kept.hash, typeid(Value)};
    const void* value = find(key);
    if (value == nullptr) value = add(key, std::make_shared<const Value>(from_bytes<Value>(load(kept.hash))));
    return *static_cast<const Value*>(value);
  }

  /// For the end of a run, when nothing refers to any value.
  void free_memory() { values_.clear(); }

 private:
  using Key = std::pair<Hash, std::type_index>;

  const void* find(const Key& key) const;
  /// Gives the one that another thread has added meanwhile, if any.
  const void* add(const Key& key, std::shared_ptr<const void> value);
  void store(const Hash& hash, std::string bytes);
  std::string load(const Hash& hash);

  State& state_;
  const Graph& graph_;
  mutable std::shared_mutex mutex_;
  std::map<Key, std::shared_ptr<const void>> values_;
};

}  // namespace bakewell
