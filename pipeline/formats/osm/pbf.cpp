#include <fmt/format.h>

#include <array>

#include "core/errors.h"
#include "core/groups.h"
#include "core/limits.h"
#include "core/protobuf.h"
#include "core/text.h"
#include "formats/osm/elements.h"

// The numbers of fields are those of OpenStreetMap's fileformat.proto and osmformat.proto.
#include "formats/big_endian.h"
#include "formats/zlib_stream.h"

namespace bakewell {
namespace {

/// A message's fields by their numbers, which in this format are small.
class PbfMessage {
 public:
  explicit PbfMessage(std::string_view bytes) {
    while (!bytes.empty()) fields_.push_back(take_protobuf_field(bytes));
  }

  /// Null if it has none.
  const ProtobufField* find(uint64_t number) const {
    const auto found = std::find_if(fields_.begin(), fields_.end(),
                                    [&](const ProtobufField& field) { return field.number == number; });
    return found == fields_.end() ? nullptr : &*found;
  }
  uint64_t value(uint64_t number, uint64_t usual = 0) const {
    const ProtobufField* field = find(number);
    return field == nullptr ? usual : field->value;
  }
  std::string_view bytes(uint64_t number) const {
    const ProtobufField* field = find(number);
    return field == nullptr ? std::string_view() : field->bytes;
  }
  std::vector<uint64_t> values(uint64_t number) const {
    std::vector<uint64_t> all;
    for (const ProtobufField& field : fields_) {
      if (field.number == number) field.append_to(all);
    }
    return all;
  }
  std::vector<std::string_view> all_bytes(uint64_t number) const {
    std::vector<std::string_view> all;
    for (const ProtobufField& field : fields_) {
      if (field.number == number) all.push_back(field.bytes);
    }
    return all;
  }

 private:
  std::vector<ProtobufField> fields_;
};

void require_sound(bool is_sound) {
  if (!is_sound) throw FormatError("it is cut short or damaged");
}

/// A PrimitiveBlock.
class PbfBlock {
 public:
  PbfBlock(std::string_view bytes, const OsmPass& pass) : block_(bytes), pass_(pass) {}

  void read() const {
    enum Field : uint64_t { groups = 2 };
    enum GroupField : uint64_t { nodes = 1, dense_nodes, ways, relations };
    for (std::string_view group : block_.all_bytes(groups)) {
      while (!group.empty()) {
        const ProtobufField item = take_protobuf_field(group);
        if (item.number == nodes && pass_.wants_nodes) read_node(PbfMessage(item.bytes));
        if (item.number == dense_nodes && pass_.wants_nodes) read_dense_nodes(PbfMessage(item.bytes));
        if (item.number == ways && !pass_.wants_nodes) read_way(PbfMessage(item.bytes));
        if (item.number == relations && !pass_.wants_nodes) read_relation(PbfMessage(item.bytes));
      }
    }
  }

 private:
  enum ElementField : uint64_t { id = 1, keys, values, info };
  enum InfoField : uint64_t { version = 1, visible = 6 };

  std::string_view text(uint64_t index) const {
    require_sound(index < strings_.size());
    return strings_[index];
  }

  /// Nothing for the place, far off the Earth, that libosmium gives a node which it lacks.
  std::optional<OsmPlace> place(int64_t longitude, int64_t latitude) const {
    const Vec2 degrees = (offset_nanodegrees_ + Vec2{static_cast<double>(longitude), static_cast<double>(latitude)} *
                                                    granularity_nanodegrees_) *
                         1e-9;
    if (degrees.x > 200) return std::nullopt;
    return OsmPlace::at(degrees.x, degrees.y);
  }

  static OsmRevision revision_of(uint64_t number, uint64_t is_visible) {
    // One that is not known is -1.
    return {.version = static_cast<uint32_t>(std::max(0, static_cast<int32_t>(number))), .is_deleted = is_visible == 0};
  }

  OsmElement element_of(OsmType type, const PbfMessage& message) const {
    const PbfMessage about(message.bytes(info));
    OsmElement element{type, static_cast<int64_t>(message.value(id)),
                       revision_of(about.value(version), about.value(visible, 1))};
    const std::vector<uint64_t> tag_keys = message.values(keys);
    const std::vector<uint64_t> tag_values = message.values(values);
    require_sound(tag_keys.size() == tag_values.size());
    for (size_t i = 0; i < tag_keys.size(); ++i) element.tags.emplace(text(tag_keys[i]), text(tag_values[i]));
    return element;
  }

  void read_node(const PbfMessage& message) const {
    enum Field : uint64_t { latitude = 8, longitude };
    OsmElement node = element_of(OsmType::node, message);
    node.id = undo_zigzag(message.value(id));
    node.place = place(undo_zigzag(message.value(longitude)), undo_zigzag(message.value(latitude)));
    pass_.visit(node);
  }

  void read_dense_nodes(const PbfMessage& message) const {
    enum Field : uint64_t { dense_info = 5, latitude = 8, longitude, keys_and_values };
    const std::vector<int64_t> ids = undo_deltas(message.values(id));
    const std::vector<int64_t> latitudes = undo_deltas(message.values(latitude));
    const std::vector<int64_t> longitudes = undo_deltas(message.values(longitude));
    require_sound(latitudes.size() == ids.size() && longitudes.size() == ids.size());
    const PbfMessage about(message.bytes(dense_info));
    std::vector<uint64_t> versions = about.values(version);
    std::vector<uint64_t> are_visible = about.values(visible);
    versions.resize(ids.size(), 0);
    are_visible.resize(ids.size(), 1);
    const std::vector<uint64_t> tags = message.values(keys_and_values);
    size_t at = 0;
    for (size_t i = 0; i < ids.size(); ++i) {
      OsmElement node{OsmType::node, ids[i], revision_of(versions[i], are_visible[i])};
      node.place = place(longitudes[i], latitudes[i]);
      // A 0 ends each node's tags.
      for (; at + 1 < tags.size() && tags[at] != 0; at += 2) node.tags.emplace(text(tags[at]), text(tags[at + 1]));
      ++at;
      pass_.visit(node);
    }
  }

  void read_way(const PbfMessage& message) const {
    enum Field : uint64_t { node_ids = 8, latitude, longitude };
    OsmElement way = element_of(OsmType::way, message);
    for (const int64_t node : undo_deltas(message.values(node_ids))) way.nodes.push_back({node});
    const std::vector<int64_t> latitudes = undo_deltas(message.values(latitude));
    const std::vector<int64_t> longitudes = undo_deltas(message.values(longitude));
    require_sound(latitudes.size() == longitudes.size() && latitudes.size() <= way.nodes.size());
    for (size_t i = 0; i < latitudes.size(); ++i) way.nodes[i].place = place(longitudes[i], latitudes[i]);
    pass_.visit(way);
  }

  void read_relation(const PbfMessage& message) const {
    enum Field : uint64_t { member_roles = 8, member_ids, member_types };
    OsmElement relation = element_of(OsmType::relation, message);
    const std::vector<uint64_t> roles = message.values(member_roles);
    const std::vector<int64_t> ids = undo_deltas(message.values(member_ids));
    const std::vector<uint64_t> types = message.values(member_types);
    require_sound(roles.size() == ids.size() && types.size() == ids.size());
    constexpr std::array known_types{OsmType::node, OsmType::way, OsmType::relation};
    for (size_t i = 0; i < ids.size(); ++i) {
      require_sound(types[i] < known_types.size());
      relation.members.push_back({known_types.at(types[i]), ids[i], std::string(text(roles[i]))});
    }
    pass_.visit(relation);
  }

  double signed_field(uint64_t number) const { return static_cast<double>(static_cast<int64_t>(block_.value(number))); }

  PbfMessage block_;
  const OsmPass& pass_;
  std::vector<std::string_view> strings_ = PbfMessage(block_.bytes(1)).all_bytes(1);
  double granularity_nanodegrees_ = static_cast<double>(block_.value(17, 100));
  Vec2 offset_nanodegrees_{signed_field(20), signed_field(19)};
};

std::string unpacked_blob(std::string_view bytes) {
  enum Field : uint64_t { raw = 1, raw_size, zlib, lzma, bzip2, lz4, zstd };
  const PbfMessage blob(bytes);
  for (const auto& [field, name] : {std::pair(lzma, "LZMA"), {bzip2, "bzip2"}, {lz4, "LZ4"}, {zstd, "Zstandard"}}) {
    if (blob.find(field) != nullptr)
      throw FormatError(fmt::format(
          "it is PBF that is packed with {}, which Bakewell does not read; write it again with `osmium cat`", name));
  }
  if (blob.find(raw) != nullptr) return std::string(blob.bytes(raw));
  const std::string_view packed = blob.bytes(zlib);
  require_sound(blob.value(raw_size) <= most_osm_block_bytes);
  std::string block(blob.value(raw_size), '\0');
  require_sound(zlib_decompress(packed, block.data(), block.size()));
  return block;
}

void check_required_features(std::string_view header_block) {
  constexpr uint64_t required_features = 4;
  constexpr std::array<std::string_view, 4> known{"OsmSchema-V0.6", "DenseNodes", "HistoricalInformation",
                                                  "LocationsOnWays"};
  for (const std::string_view feature : PbfMessage(header_block).all_bytes(required_features)) {
    if (!contains(known, feature))
      throw FormatError(fmt::format("it is PBF with '{}', which Bakewell does not read", feature.substr(0, 60)));
  }
}

}  // namespace

void read_osm_pbf(const ReadBytes& read, const OsmPass& pass) {
  const auto read_exactly = [&](uint64_t count, size_t most) {
    require_sound(count <= most);
    std::string bytes = read(count);
    require_sound(bytes.size() == count);
    return bytes;
  };
  constexpr size_t most_header_bytes = size_t{64} << 10U;
  enum HeaderField : uint64_t { type = 1, blob_size = 3 };
  for (std::string size = read(4); !size.empty(); size = read(4)) {
    require_sound(size.size() == 4);
    const std::string header_bytes = read_exactly(big_endian_number(size), most_header_bytes);
    const PbfMessage header(header_bytes);
    require_sound(!header.bytes(type).empty());
    const std::string blob = read_exactly(header.value(blob_size), most_osm_block_bytes);
    if (header.bytes(type) == "OSMHeader") check_required_features(unpacked_blob(blob));
    if (header.bytes(type) == "OSMData") PbfBlock(unpacked_blob(blob), pass).read();
  }
}

}  // namespace bakewell
