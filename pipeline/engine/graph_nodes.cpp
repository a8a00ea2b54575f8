#include "engine/graph_nodes.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/groups.h"
#include "engine/task_graph.h"

namespace bakewell {

NodeId NodeId::of(std::string_view kind, std::string_view key) {
  std::string text;
  text.reserve(kind.size() + key.size() + 2);
  text.append(1, '#').append(kind).append(1, '\0').append(key);
  // The second is out of step with the first by a byte, so the two mix different words.
  const std::hash<std::string_view> hash;
  const uint64_t high = hash(text);
  // The nodes of one key, such as all that is kept of one road, are wanted together. So they share a bucket, and a
  // page.
  const uint64_t bucket = (key.empty() ? high : hash(key)) % GraphNodes::bucket_count;
  return {high - high % GraphNodes::bucket_count + bucket, hash(std::string_view(text).substr(1))};
}

GraphNodes::GraphNodes(GraphPages& pages, PageRange range) : pages_(pages), range_(range), buckets_(bucket_count) {
  if (const std::string bytes = pages_.read(range_[0]); !bytes.empty()) stored_heading_ = from_bytes<Heading>(bytes);
  heading_ = stored_heading_;
}

void GraphNodes::read_page(size_t page) const {
  const std::lock_guard lock(reading_[page % reading_.size()]);

  if (buckets_[page].is_read) return;
  const std::string bytes = pages_.read(range_[1 + page]);
  for (std::string_view rest = bytes; !rest.empty();) {
    NodeId id;
    serial::read(rest, id);
    serial::read(rest, buckets_[id.high % bucket_count].nodes[id]);
  }
  for (size_t number = page; number < bucket_count; number += heading_.page_count) buckets_[number].is_read = true;
}

GraphNodes::Bucket& GraphNodes::bucket(size_t number) const {
  if (!buckets_[number].is_read) read_page(number % heading_.page_count);
  return buckets_[number];
}

const GraphNode* GraphNodes::find(const NodeId& id) const {
  const auto& nodes = bucket(id.high % bucket_count).nodes;
  const auto found = nodes.find(id);
  return found == nodes.end() ? nullptr : &found->second;
}

GraphNode& GraphNodes::edit(const NodeId& id) {
  Bucket& own = bucket(id.high % bucket_count);
  own.is_edited = true;
  const auto [item, is_new] = own.nodes.try_emplace(id);
  if (is_new) ++heading_.node_count;
  return item->second;
}

void GraphNodes::erase(const NodeId& id) {
  Bucket& own = bucket(id.high % bucket_count);
  if (own.nodes.erase(id) == 0) return;
  own.is_edited = true;
  --heading_.node_count;
}

void GraphNodes::for_each(const std::function<void(const GraphNode&)>& visit) const {
  for (size_t number = 0; number < bucket_count; ++number) {
    for (const auto& item : bucket(number).nodes) visit(item.second);
  }
}

void GraphNodes::split_pages() {
  // A run reads some fifty pages, so those of a large graph must be small. But small ones compress badly.
  constexpr uint64_t most_nodes_a_page = 16;
  constexpr uint64_t nodes_of_large_graph = 8192;
  constexpr uint64_t pages_of_small_graph = 16;
  const uint64_t wanted =
      heading_.node_count < nodes_of_large_graph
          ? pages_of_small_graph
          : std::min<uint64_t>(std::bit_ceil(heading_.node_count / most_nodes_a_page), bucket_count);
  if (wanted <= heading_.page_count) return;
  for (size_t number = 0; number < bucket_count; ++number) bucket(number).is_edited = true;
  heading_.page_count = wanted;
}

void GraphNodes::save() {
  split_pages();
  if (std::exchange(stored_heading_, heading_) != heading_) pages_.write(range_[0], to_bytes(heading_));
  std::vector<size_t> edited;
  for (size_t number = 0; number < bucket_count; ++number) {
    if (std::exchange(buckets_[number].is_edited, false)) edited.push_back(number % heading_.page_count);
  }
  sort_unique(edited);
  std::vector<std::string> bytes(edited.size());
  in_parallel_batches(edited.size(), [&](size_t i) {
    for (size_t number = edited[i]; number < bucket_count; number += heading_.page_count) {
      for (const auto& item : buckets_[number].nodes) serial::write(bytes[i], item);
    }
  });
  for (size_t i = 0; i < edited.size(); ++i) pages_.write(range_[1 + edited[i]], std::move(bytes[i]));
}

}  // namespace bakewell
