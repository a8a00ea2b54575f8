#include "engine/graph_nodes.h"

#include <utility>

#include "engine/task_graph.h"

namespace bakewell {

NodeId NodeId::of(std::string_view kind, std::string_view key) {
  std::string text;
  text.reserve(kind.size() + key.size() + 2);
  text.append(1, '#').append(kind).append(1, '\0').append(key);
  // The second is out of step with the first by a byte, so the two mix different words.
  const std::hash<std::string_view> hash;
  return {hash(text), hash(std::string_view(text).substr(1))};
}

GraphNodes::Bucket& GraphNodes::bucket(size_t page) const {
  Bucket& own = buckets_[page];
  if (own.is_read) return own;
  const std::lock_guard lock(own.mutex);
  if (own.is_read) return own;
  const std::string bytes = pages_.read(page);
  for (std::string_view rest = bytes; !rest.empty();) {
    NodeId id;
    serial::read(rest, id);
    serial::read(rest, own.nodes[id]);
  }
  own.is_read = true;
  return own;
}

const GraphNode* GraphNodes::find(const NodeId& id) const {
  const auto& nodes = bucket(id.high % page_count).nodes;
  const auto found = nodes.find(id);
  return found == nodes.end() ? nullptr : &found->second;
}

GraphNode& GraphNodes::edit(const NodeId& id) {
  Bucket& own = bucket(id.high % page_count);
  own.is_edited = true;
  return own.nodes[id];
}

void GraphNodes::erase(const NodeId& id) {
  Bucket& own = bucket(id.high % page_count);
  if (own.nodes.erase(id) > 0) own.is_edited = true;
}

void GraphNodes::for_each(const std::function<void(const GraphNode&)>& visit) const {
  for (size_t page = 0; page < page_count; ++page) {
    for (const auto& item : bucket(page).nodes) visit(item.second);
  }
}

void GraphNodes::save() {
  std::vector<size_t> edited;
  for (size_t page = 0; page < page_count; ++page) {
    if (std::exchange(buckets_[page].is_edited, false)) edited.push_back(page);
  }
  std::vector<std::string> bytes(edited.size());
  in_parallel_batches(edited.size(), [&](size_t i) {
    for (const auto& item : buckets_[edited[i]].nodes) serial::write(bytes[i], item);
  });
  for (size_t i = 0; i < edited.size(); ++i) pages_.write(edited[i], std::move(bytes[i]));
}

}  // namespace bakewell
