#include "formats/law_tags.h"

#include <algorithm>
#include <array>

#include "core/groups.h"

namespace bakewell {
namespace {

constexpr double kph_per_knot = 1.852;

struct TaggedSpeed {
  double kph = 0;  ///< 0 if it gives no figure.
  std::optional<SpeedUnit> unit;
};

/// Nothing if it is not understood.
std::optional<TaggedSpeed> speed_in(const std::string& limit, const TagTable& table) {
  if (table.speeds_kph.contains(limit)) return TaggedSpeed{table.speeds_kph.at(limit)};
  std::string text = limit;
  bool is_british = false;
  if (const size_t colon = text.find(':'); colon == 2) {
    is_british = text.starts_with("gb") || text.starts_with("uk");
    text = replace_all(replace_all(text.substr(colon + 1), "zone:", ""), "zone", "");
    if (!is_british && table.speeds_kph.contains(text)) return TaggedSpeed{table.speeds_kph.at(text)};
  }
  const size_t end = std::min(text.size(), text.find_first_not_of("0123456789."));
  const auto number = parse_number(text.substr(0, end));
  const std::string unit(is_british && end == text.size() ? "mph" : trimmed(std::string_view(text).substr(end)));
  static const std::map<std::string, double> units{{"", 1},    {"km/h", 1},          {"kmh", 1},
                                                   {"kph", 1}, {"mph", kph_per_mph}, {"knots", kph_per_knot}};
  if (!number || *number < 1 || *number > 500 || !units.contains(unit)) return std::nullopt;
  return TaggedSpeed{*number * units.at(unit), unit == "mph" ? SpeedUnit::mph : SpeedUnit::kph};
}

class LawReader {
 public:
  LawReader(const MapTags& tags, const TagTable& table, TagReading& reading)
      : tags_(tags), table_(table), reading_(reading) {}

  /// `way` is `forward` or `backward`, as the map's line is drawn.
  std::optional<TaggedSpeed> speed_going(const std::string& way) const {
    if (tags_.has_key_from("maxspeed:")) {
      if (const auto speed = speed_at("maxspeed:" + way)) return speed;
    }
    for (const std::string_view key : {"maxspeed", "maxspeed:type", "zone:maxspeed", "zone:traffic"}) {
      if (const auto speed = speed_at(key)) return speed;
    }
    // It more often names a survey than a limit.
    if (tags_.text("source:maxspeed").find(':') != std::string::npos) {
      const auto sourced = speed_in(tags_.word("source:maxspeed"), table_);
      if (sourced && sourced->kph > 0) return sourced;
    }
    const auto of_class = table_.class_speeds_kph.find(tags_.word("highway"));
    return of_class == table_.class_speeds_kph.end() ? std::nullopt : std::optional(TaggedSpeed{of_class->second});
  }

  Access access_of(TravelMode mode, Modes implied, const std::string& way) const {
    Access access = implied.has(mode) ? Access::open : Access::closed;
    if (!table_.access.tags.contains(mode)) return access;
    const Names& keys = table_.access.tags.at(mode);
    for (const std::string& general : keys) {
      if (!tags_.has_key_from(general)) continue;
      for (const std::string& key : {general, joined({general, way}, ":")}) {
        if (tags_.text(key).empty()) continue;
        // `access=yes` does not open a motorway to cycles, nor lift a bollard.
        const bool keeps_implied = &general == &keys.front() && (!implied.has(mode) || implies_modes(key));
        const std::optional<Access> value = access_in(key);
        if (value && !keeps_implied) access = *value;
      }
    }
    return access;
  }

  Modes implied_modes() const {
    Modes modes = road_modes;
    for (const auto& [key, values] : table_.access.implied) {
      if (implies_modes(key)) modes = modes.shared_with(values.at(tags_.word(key)));
    }
    return modes;
  }

  std::vector<Arrows> arrows_in(const std::string& key) const {
    std::vector<Arrows> lanes;
    if (tags_.text(key).empty()) return lanes;
    for (const std::string& lane : split(tags_.word(key) + "|", '|')) {
      Arrows& arrows = lanes.emplace_back();
      for (const std::string& word : split(lane, ';')) {
        const bool is_merge = word.starts_with("merge_to");
        arrows.left |= !is_merge && word.ends_with("left");
        arrows.right |= !is_merge && word.ends_with("right");
        arrows.ahead |= is_merge || word == "through";
      }
      arrows.ahead |= !arrows.left && !arrows.right && lane != "reverse";
    }
    lanes.resize(static_cast<size_t>(std::count(tags_.text(key).begin(), tags_.text(key).end(), '|')) + 1);
    return lanes;
  }

  void note(const std::string& key) const { reading_.unknown.insert(key + "=" + tags_.text(key)); }

 private:
  /// Nothing unless it gives a figure.
  std::optional<TaggedSpeed> speed_at(std::string_view key) const {
    if (tags_.text(key).empty()) return std::nullopt;
    const auto speed = speed_in(tags_.word(key), table_);
    if (!speed) note(std::string(key));
    return speed && speed->kph > 0 ? speed : std::nullopt;
  }

  bool implies_modes(const std::string& key) const {
    const auto values = table_.access.implied.find(key);
    return values != table_.access.implied.end() && values->second.contains(tags_.word(key));
  }

  /// Of a list, the most open.
  std::optional<Access> access_in(const std::string& key) const {
    std::optional<Access> most_open;
    for (const std::string& word : split(tags_.word(key), ';')) {
      const auto found = table_.access.values.find(std::string(trimmed(word)));
      if (found == table_.access.values.end()) {
        note(key);
      } else {
        most_open = std::min(found->second, most_open.value_or(Access::closed));
      }
    }
    return most_open;
  }

  const MapTags& tags_;
  const TagTable& table_;
  TagReading& reading_;
};

/// Keys of Bakewell's own come before the map's tags. The road is built for the faster of its two directions.
void read_speeds(const MapTags& own, const LawReader& reader, const std::array<std::string, 2>& ways, RoadSpec& road) {
  const auto mph = own.number("speed_mph", 1, 300);
  road.speed_kph = mph ? *mph * kph_per_mph : own.number("speed_kph", 1, 500);
  if (road.speed_kph) {
    road.law.speed_unit = mph ? SpeedUnit::mph : SpeedUnit::kph;
    return;
  }
  const auto forward = reader.speed_going(ways[0]);
  const auto backward = road.one_way ? forward : reader.speed_going(ways[1]);
  if (forward) road.law.speed_unit = forward->unit;
  if (forward && backward) road.speed_kph = std::max(forward->kph, backward->kph);
  if (forward && forward->kph != road.speed_kph) road.law.flows[0].speed_kph = forward->kph;
  if (backward && backward->kph != road.speed_kph) road.law.flows[1].speed_kph = backward->kph;
}

}  // namespace

void read_law_tags(const MapTags& tags, const TagTable& table, TagReading& reading, RoadSpec& road) {
  const LawReader reader(tags, table, reading);
  std::array<std::string, 2> ways{"forward", "backward"};
  if (reading.says(TagMeaning::reverse)) std::swap(ways[0], ways[1]);
  read_speeds(tags.own(), reader, ways, road);
  const Modes implied = reader.implied_modes();
  for (size_t flow = 0; flow < (road.one_way ? 1 : ways.size()); ++flow) {
    FlowLaw& law = road.law.flows[flow];
    for (const TravelMode mode : {TravelMode::car, TravelMode::bus, TravelMode::cycle}) {
      const Access access = reader.access_of(mode, implied, ways[flow]);
      if (access == Access::closed) law.closed_to.add(mode);
      if (access == Access::local) law.local_for.add(mode);
    }
    if (!tags.has_key_from("turn:lanes")) continue;
    law.arrows = reader.arrows_in("turn:lanes:" + ways[flow]);
    if (road.one_way && law.arrows.empty()) law.arrows = reader.arrows_in("turn:lanes");
  }
  for (const std::string& key : {"bus:" + ways[1], "psv:" + ways[1]}) {
    if (road.one_way && tags.is_set(key)) reading.unread.insert(key + " on a one-way road");
  }
  // An edit may make it two-way.
  if (road.one_way) road.law.flows[1] = {road.law.flows[0].closed_to, road.law.flows[0].local_for};
  if (!road.one_way && !tags.text("turn:lanes").empty()) reading.unread.insert("turn:lanes on a two-way road");
}

Modes modes_through_barrier(const MapTags& tags, const TagTable& table, TagReading& reading) {
  const LawReader reader(tags, table, reading);
  Modes implied = reader.implied_modes();
  if (const std::string kind = tags.word("barrier"); !kind.empty()) {
    const std::map<std::string, Modes>& barriers = table.access.barriers;
    if (!barriers.contains(kind)) reader.note("barrier");
    const auto found = barriers.find(barriers.contains(kind) ? kind : "default");
    implied = implied.shared_with(found == barriers.end() ? Modes{} : found->second);
  }
  Modes modes;
  for (const TravelMode mode : {TravelMode::car, TravelMode::bus, TravelMode::cycle}) {
    const auto passes = [&](const char* way) { return reader.access_of(mode, implied, way) != Access::closed; };
    if (passes("forward") && passes("backward")) modes.add(mode);
  }
  return modes;
}

}  // namespace bakewell
