#include "engine/shard.h"

#include <algorithm>
#include <numeric>

namespace bakewell {
namespace {

std::vector<size_t> indices_below(size_t count) {
  std::vector<size_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

}  // namespace

std::vector<bool> Shard::share_by_cost(const std::vector<double>& costs) const {
  std::vector<size_t> order = indices_below(costs.size());
  std::stable_sort(order.begin(), order.end(), [&](size_t a, size_t b) { return costs[a] > costs[b]; });
  std::vector<double> loads(static_cast<size_t>(count));
  std::vector<bool> own(costs.size());
  for (const size_t item : order) {
    const auto lightest = std::min_element(loads.begin(), loads.end());
    *lightest += costs[item];
    own[item] = lightest - loads.begin() == index;
  }
  return own;
}

std::vector<bool> Shard::share_by_area(const std::vector<Work>& work) const {
  std::vector<size_t> items = indices_below(work.size());
  // The shards from `first` to before `end` share `items`. Halve them, and cut the area across its longer side.
  for (int first = 0, end = count; end - first > 1;) {
    Box box;
    double total = 0;
    for (const size_t item : items) {
      box.add(work[item].at);
      total += work[item].cost;
    }
    const bool wide = box.high.x - box.low.x >= box.high.y - box.low.y;
    const auto place = [&](size_t item) { return wide ? work[item].at : Vec2{work[item].at.y, work[item].at.x}; };
    std::stable_sort(items.begin(), items.end(), [&](size_t a, size_t b) { return place(a) < place(b); });
    const int middle = (first + end) / 2;
    double room = total * (middle - first) / (end - first);
    auto cut = items.begin();
    for (; cut != items.end() && work[*cut].cost / 2 <= room; ++cut) room -= work[*cut].cost;
    items = index < middle ? std::vector(items.begin(), cut) : std::vector(cut, items.end());
    (index < middle ? end : first) = middle;
  }
  std::vector<bool> own(work.size());
  for (const size_t item : items) own[item] = true;
  return own;
}

std::vector<size_t> Shard::own_part_first(size_t items) const {
  std::vector<size_t> order = indices_below(items);
  const auto start_of = [&](int part) { return order.begin() + static_cast<std::ptrdiff_t>(items) * part / count; };
  const auto own_size = start_of(index + 1) - start_of(index);
  std::rotate(order.begin(), start_of(index), order.end());
  std::reverse(order.begin() + own_size, order.end());
  return order;
}

}  // namespace bakewell
