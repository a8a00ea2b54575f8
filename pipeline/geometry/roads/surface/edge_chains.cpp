#include "geometry/roads/surface/edge_chains.h"

#include <utility>

namespace bakewell {

EdgeChains::EdgeChains(std::vector<OutlineEdge> edges) : edges_(std::move(edges)) {
  for (size_t i = 0; i < edges_.size(); ++i) {
    by_start_.emplace(edges_[i].from.xy(), i);
    by_end_.emplace(edges_[i].to.xy(), i);
  }
}

const OutlineEdge* EdgeChains::find(const Index& index, Vec3 point, Vec3 OutlineEdge::*end) const {
  constexpr double same_level_m = 1;
  for (auto [entry, last] = index.equal_range(point.xy()); entry != last; ++entry) {
    if (std::abs((edges_[entry->second].*end).z - point.z) < same_level_m) return &edges_[entry->second];
  }
  return nullptr;
}

std::vector<std::vector<OutlineEdge>> EdgeChains::runs() const {
  std::vector<std::vector<OutlineEdge>> all;
  std::vector<bool> is_used(edges_.size());
  for (const bool takes_rings : {false, true}) {
    for (const OutlineEdge& first : edges_) {
      if (!takes_rings && reaching(first.from) != nullptr) continue;
      std::vector<OutlineEdge> run;
      for (const OutlineEdge* edge = &first; edge != nullptr && !is_used[edge - edges_.data()];
           edge = leaving(edge->to)) {
        is_used[edge - edges_.data()] = true;
        run.push_back(*edge);
      }
      if (!run.empty()) all.push_back(std::move(run));
    }
  }
  return all;
}

}  // namespace bakewell
