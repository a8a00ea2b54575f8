#include "formats/osm/map.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <tuple>

#include "core/errors.h"
#include "core/groups.h"
#include "core/limits.h"

namespace bakewell {
namespace {

/// Of nodes of ways, members and tags.
constexpr size_t most_items_kept = 10 * most_points;

/// Editors number what is new from -1 down, and it comes last.
std::pair<bool, uint64_t> order_of(int64_t id) {
  const auto bits = static_cast<uint64_t>(id);
  return {id < 0, id < 0 ? 0 - bits : bits};
}

template <class Copy>
bool comes_before(const Copy& a, const Copy& b) {
  return std::pair(order_of(a.id), b.revision) < std::pair(order_of(b.id), a.revision);
}

[[noreturn]] void refuse_twins(const char* type, int64_t id) {
  throw FormatError(fmt::format(
      "it holds two different copies of {} {}, and their versions do not tell which is the later; download the area in "
      "one piece, or with `out meta`",
      type, id));
}

/// What little is held of every node, and of the ways that are elsewhere.
class Register {
 public:
  struct Entry {
    int64_t id = 0;
    OsmRevision revision;
    OsmPlace place;
  };

  void add(const Entry& entry) {
    if (entries_.size() == most_osm_nodes)
      throw FormatError(
          "it has over 100 million nodes or ways, which is the limit; cut out your area with `osmium extract`");
    entries_.push_back(entry);
  }

  /// Call it after the last `add`.
  void sort() {
    if (!std::is_sorted(entries_.begin(), entries_.end(), comes_before<Entry>))
      std::sort(entries_.begin(), entries_.end(), comes_before<Entry>);
  }

  /// Null if there is none.
  const Entry* latest(int64_t id) const {
    const auto first = std::partition_point(entries_.begin(), entries_.end(),
                                            [&](const Entry& entry) { return order_of(entry.id) < order_of(id); });
    if (first == entries_.end() || first->id != id) return nullptr;
    return &*first;
  }

  /// Nothing if all that are as late lie in one place.
  std::optional<int64_t> id_in_two_places() const {
    const Entry* latest_copy = nullptr;
    for (const Entry& entry : entries_) {
      if (latest_copy == nullptr || latest_copy->id != entry.id) latest_copy = &entry;
      if (entry.revision == latest_copy->revision && entry.place != latest_copy->place) return entry.id;
    }
    return std::nullopt;
  }

 private:
  std::deque<Entry> entries_;  ///< Not a vector, which would need twice the memory to grow.
};

/// Takes from a copy of the same revision whatever `kept` lacks, as Overpass gives some with no tags or no places.
bool merge_copy(OsmElement& kept, const OsmElement& copy) {
  const auto merge = [](auto& own, const auto& other) {
    if (own.empty()) own = other;
    return other.empty() || own == other;
  };
  if (kept.nodes.empty()) kept.nodes = copy.nodes;
  if (!copy.nodes.empty() && copy.nodes.size() != kept.nodes.size()) return false;
  for (size_t i = 0; i < copy.nodes.size(); ++i) {
    OsmWayNode& own = kept.nodes[i];
    const OsmWayNode& other = copy.nodes[i];
    if (own.id == 0) own.id = other.id;
    if (!own.place) own.place = other.place;
    if ((other.id != 0 && other.id != own.id) || (other.place && other.place != own.place)) return false;
  }
  return merge(kept.tags, copy.tags) && merge(kept.members, copy.members);
}

void keep_latest(std::vector<OsmElement>& elements, const char* type) {
  std::sort(elements.begin(), elements.end(), comes_before<OsmElement>);
  std::vector<OsmElement> latest;
  for (OsmElement& element : elements) {
    if (latest.empty() || latest.back().id != element.id) {
      latest.push_back(std::move(element));
    } else if (element.revision == latest.back().revision && !merge_copy(latest.back(), element)) {
      refuse_twins(type, element.id);
    }
  }
  std::erase_if(latest, [](const OsmElement& element) { return element.revision.is_deleted; });
  elements = std::move(latest);
}

Box bounds_deg_of(const OsmElement& way) {
  Box bounds;
  for (const OsmWayNode& node : way.nodes) {
    if (node.place) bounds.add(node.place->degrees());
  }
  return bounds;
}

using ReadOsm = void (*)(const ReadBytes&, const OsmPass&);

ReadOsm reader_for(const std::string& start) {
  if (start.starts_with("BZh"))
    throw FormatError("it is packed with bzip2, which Bakewell does not read; unpack it first");
  if (start.starts_with("\xFF\xE0\x04o5"))
    throw FormatError("it is an o5m file, which Bakewell does not read; make it PBF with `osmium cat`");
  if (start.find("OSMHeader") == 6) return read_osm_pbf;
  const size_t mark = start.find_first_of("<{");
  if (mark == std::string::npos)
    throw FormatError("it is empty or damaged, or is not OpenStreetMap's XML, PBF or JSON");
  return start[mark] == '<' ? read_osm_xml : read_overpass_json;
}

class MapAssembler {
 public:
  explicit MapAssembler(const Box& area_deg) : area_deg_(area_deg) {}

  void add_node(OsmElement& node) {
    if (node.revision.is_deleted) return nodes_.add({node.id, node.revision});
    if (!node.place) return;
    nodes_.add({node.id, node.revision, *node.place});
    if (node.tags.empty()) return;
    if (area_deg_.contains(node.place->degrees())) return keep(node, map_.nodes);
    map_.has_nodes_elsewhere = true;
  }

  void finish_nodes() {
    nodes_.sort();
    if (const auto id = nodes_.id_in_two_places()) refuse_twins("node", *id);
    std::erase_if(map_.nodes, [&](const OsmElement& node) { return node.revision < nodes_.latest(node.id)->revision; });
    keep_latest(map_.nodes, "node");
  }

  void add_way_or_relation(OsmElement& element) {
    if (element.type == OsmType::relation) return keep(element, map_.relations);
    for (OsmWayNode& node : element.nodes) {
      const Register::Entry* known = nodes_.latest(node.id);
      if (known != nullptr) node.place = known->revision.is_deleted ? std::nullopt : std::optional(known->place);
    }
    const Box bounds = bounds_deg_of(element);
    if (bounds.empty() || bounds.overlaps(area_deg_)) return keep(element, map_.ways);
    ways_elsewhere_.add({element.id, element.revision});
    map_.has_ways_elsewhere = true;
  }

  OsmMap finish() && {
    ways_elsewhere_.sort();
    keep_latest(map_.ways, "way");
    std::erase_if(map_.ways, [&](const OsmElement& way) {
      const Register::Entry* other = ways_elsewhere_.latest(way.id);
      if (other == nullptr) return false;
      return way.revision < other->revision || bounds_deg_of(way).empty();
    });
    keep_latest(map_.relations, "relation");
    drop_relations_elsewhere();
    return std::move(map_);
  }

 private:
  void keep(OsmElement& element, std::vector<OsmElement>& list) {
    items_kept_ += 1 + element.nodes.size() + element.members.size() + element.tags.size();
    if (items_kept_ > most_items_kept)
      throw FormatError("it has over 20 million points, tags and members in the world, which is the limit");
    list.push_back(std::move(element));
  }

  void drop_relations_elsewhere() {
    std::vector<std::pair<OsmType, int64_t>> kept;
    for (const OsmElement& node : map_.nodes) kept.emplace_back(OsmType::node, node.id);
    for (const OsmElement& way : map_.ways) {
      kept.emplace_back(OsmType::way, way.id);
      for (const OsmWayNode& node : way.nodes) kept.emplace_back(OsmType::node, node.id);
    }
    sort_unique(kept);
    const auto is_kept = [&](const OsmMember& member) {
      return std::binary_search(kept.begin(), kept.end(), std::pair(member.type, member.id));
    };
    std::erase_if(map_.relations, [&](const OsmElement& relation) {
      return std::none_of(relation.members.begin(), relation.members.end(), is_kept);
    });
  }

  Box area_deg_;
  Register nodes_;
  Register ways_elsewhere_;
  size_t items_kept_ = 0;
  OsmMap map_;
};

}  // namespace

OsmMap read_osm_map(const std::vector<OpenBytes>& files, const Box& area_deg) {
  const auto read_all = [&](const OsmPass& pass) {
    constexpr size_t telling_bytes = 256;
    for (const OpenBytes& open : files) reader_for(open()(telling_bytes))(open(), pass);
  };
  MapAssembler assembler(area_deg);
  // Two passes, as a way may come before its nodes.
  read_all({true, [&](OsmElement& node) { assembler.add_node(node); }});
  assembler.finish_nodes();
  read_all({false, [&](OsmElement& element) { assembler.add_way_or_relation(element); }});
  return std::move(assembler).finish();
}

}  // namespace bakewell
