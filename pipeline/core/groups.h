#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <vector>

namespace bakewell {

/// Does `work` for each index below `count`. The caller decides whether that is in parallel.
using ForEach = std::function<void(size_t count, const std::function<void(size_t)>& work)>;

inline void in_turn(size_t count, const std::function<void(size_t)>& work) {
  for (size_t index = 0; index < count; ++index) work(index);
}

/// Disjoint sets of the numbers from 0. A set is led by its least member, whatever the order of joining.
class UnionFind {
 public:
  explicit UnionFind(size_t count) : leader_(count) { std::iota(leader_.begin(), leader_.end(), 0); }

  int leader(int item) {
    while (leader_[item] != item) item = leader_[item] = leader_[leader_[item]];
    return item;
  }

  void join(int a, int b) {
    const int first = leader(a);
    const int second = leader(b);
    leader_[std::max(first, second)] = std::min(first, second);
  }

 private:
  std::vector<int> leader_;
};

template <class T>
void sort_unique(std::vector<T>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

template <class Container, class T>
bool contains(const Container& items, const T& item) {
  return std::find(items.begin(), items.end(), item) != items.end();
}

template <class Numbers>
bool all_finite(const Numbers& values) {
  return std::all_of(values.begin(), values.end(), [](auto value) { return std::isfinite(value); });
}

template <class Map>
auto keys_of(const Map& map) {
  std::vector<typename Map::key_type> keys;
  keys.reserve(map.size());
  for (const auto& entry : map) keys.push_back(entry.first);
  return keys;
}

template <class T>
void append(std::vector<T>& items, const std::vector<T>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

}  // namespace bakewell
