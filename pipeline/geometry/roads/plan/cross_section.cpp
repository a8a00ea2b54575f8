#include "geometry/roads/plan/cross_section.h"

#include <algorithm>
#include <numeric>

#include "core/geometry.h"
#include "core/groups.h"

namespace bakewell {
namespace {

// For a road that asks for what its type lacks.
constexpr double added_footway_m = 2;
constexpr double added_verge_m = 0.5;
constexpr double added_cycle_lane_m = 1.5;
constexpr double added_parking_m = 2;
constexpr double least_added_lane_m = 2.75;
constexpr double least_sole_lane_m = 3;

bool is_lane(const Strip& strip) { return strip.kind == StripKind::lane; }
bool is_median(const Strip& strip) { return strip.kind == StripKind::median; }
bool is_carriageway(const Strip& strip) { return !is_roadside(strip.kind); }
int count_lanes(const Strips& strips) { return static_cast<int>(std::count_if(strips.begin(), strips.end(), is_lane)); }

double width_of(const Strips& strips) {
  return std::accumulate(strips.begin(), strips.end(), 0.0,
                         [](double sum_m, const Strip& strip) { return sum_m + strip.width_m; });
}

Strips mirrored(const Strips& strips) { return {strips.rbegin(), strips.rend()}; }

/// The two halves of a road, each from its own kerb inwards, and what lies between them.
struct Halves {
  Strips forward;
  Strips middle;
  Strips backward;
};

Halves halves_of(const Strips& from_kerb, bool is_one_way_type) {
  const auto after_lanes = std::find_if(from_kerb.rbegin(), from_kerb.rend(), is_lane).base();
  if (is_one_way_type) return {{from_kerb.begin(), after_lanes}, {}, {from_kerb.begin(), after_lanes}};
  const auto first_lane = std::find_if(from_kerb.begin(), from_kerb.end(), is_lane);
  auto split = std::find_if(first_lane, after_lanes, is_median);
  if (split != after_lanes) return {{from_kerb.begin(), split}, {*split}, mirrored({split + 1, from_kerb.end()})};
  split = first_lane;
  for (int wanted = (count_lanes(from_kerb) + 1) / 2; wanted > 0; ++split) wanted -= int{is_lane(*split)};
  return {{from_kerb.begin(), split}, {}, mirrored({split, from_kerb.end()})};
}

/// Lanes come and go at the end that is farthest from the kerb.
void set_lane_count(Strips& from_kerb, int count, double added_m) {
  const auto after_lanes = [&] { return std::find_if(from_kerb.rbegin(), from_kerb.rend(), is_lane).base(); };
  while (count_lanes(from_kerb) > count) from_kerb.erase(after_lanes() - 1);
  while (count_lanes(from_kerb) < count)
    from_kerb.insert(count_lanes(from_kerb) == 0 ? from_kerb.end() : after_lanes(), {StripKind::lane, added_m});
}

void widen_lanes(Strips& strips, double least_m) {
  for (Strip& strip : strips) strip.width_m = is_lane(strip) ? std::max(strip.width_m, least_m) : strip.width_m;
}

/// Strips from the forward kerb, of which that many lanes go forward.
struct Laid {
  Strips strips;
  int forward = 0;
};

Laid lay_one_way(Strips strips, const RoadType& type, std::optional<int> count) {
  const auto first = std::find_if(strips.begin(), strips.end(), is_lane);
  const int own_count = count_lanes(strips);
  if (!count && !type.one_way && own_count == 2 && is_lane(first[1])) {
    // A plain road that is made one-way keeps its width, as one lane.
    first->width_m += first[1].width_m;
    strips.erase(first + 1);
  } else if (count && *count != own_count) {
    set_lane_count(strips, *count, first->width_m);
    widen_lanes(strips, *count == 1 ? least_sole_lane_m : least_added_lane_m);
  }
  const int forward = count_lanes(strips);
  return {std::move(strips), forward};
}

Laid lay_two_way(const Strips& strips, const RoadType& type, const SectionChanges& changes) {
  Halves halves = halves_of(strips, type.one_way);
  const double lane_m = std::find_if(strips.begin(), strips.end(), is_lane)->width_m;
  LaneCounts counts{count_lanes(halves.forward), count_lanes(halves.backward)};
  const int own_total = counts.forward + counts.backward;
  if (changes.lane_total) counts = {(*changes.lane_total + 1) / 2, *changes.lane_total / 2};
  counts = changes.lanes.value_or(counts);
  if (counts.backward == 0) {
    // Both directions share one lane, and keep to their halves of it.
    const double half_m = (own_total == 1 ? lane_m : std::max(lane_m, least_sole_lane_m)) / 2;
    for (Strips* half : {&halves.forward, &halves.backward}) {
      set_lane_count(*half, 0, 0);
      set_lane_count(*half, 1, half_m);
    }
    halves.middle.clear();
  } else {
    if (changes.has_turning_lane) halves.middle = {{StripKind::turning, std::max(lane_m, least_added_lane_m)}};
    set_lane_count(halves.forward, counts.forward, lane_m);
    set_lane_count(halves.backward, counts.backward, lane_m);
  }
  Laid laid{halves.forward, count_lanes(halves.forward)};
  append(laid.strips, halves.middle);
  append(laid.strips, mirrored(halves.backward));
  if (counts.forward + counts.backward > std::max(2, own_total)) widen_lanes(laid.strips, least_added_lane_m);
  return laid;
}

Roadside roadside_of(const Strips& outwards) {
  Roadside side;
  for (const Strip& strip : outwards) {
    if (strip.kind == StripKind::footway && !side.has_footway()) side.footway_from_m = side.width_m;
    side.width_m += strip.width_m;
    if (strip.kind == StripKind::footway) side.footway_to_m = side.width_m;
  }
  return side;
}

void set_footway(Strips& strips, Hand hand, bool wanted) {
  if (roadside_of(side_strips(strips, hand)).has_footway() == wanted) return;
  set_side_strips(strips, hand,
                  {wanted ? Strip{StripKind::footway, added_footway_m} : Strip{StripKind::verge, added_verge_m}});
}

/// Each goes at the edge of the carriageway, unless that side has one already.
void add_kerbside(Strips& strips, Hand hand, const Kerbside& wanted) {
  if (hand == right_hand) strips = mirrored(strips);
  const auto add = [&](Strip strip) {
    const auto first_lane = std::find_if(strips.begin(), strips.end(), is_lane);
    if (std::none_of(strips.begin(), first_lane, [&](const Strip& other) { return other.kind == strip.kind; }))
      strips.insert(std::find_if(strips.begin(), strips.end(), is_carriageway), strip);
  };
  if (wanted.has_cycle_lane) add({StripKind::cycle, added_cycle_lane_m});
  if (wanted.has_parking) add({StripKind::parking, added_parking_m});
  if (hand == right_hand) strips = mirrored(strips);
}

}  // namespace

int CrossSection::lane_count(int flow) const {
  return static_cast<int>(
      std::count_if(bands.begin(), bands.end(), [&](const Band& band) { return band.flow == flow; }));
}

const Band& CrossSection::lane(int flow, int number) const {
  const auto is_it = [&](const Band& band) { return band.flow == flow && number-- == 0; };
  const bool from_left = (kerb_hand == left_hand) == (flow > 0);
  return from_left ? *std::find_if(bands.begin(), bands.end(), is_it)
                   : *std::find_if(bands.rbegin(), bands.rend(), is_it);
}

double CrossSection::lanes_edge_m(Hand hand) const {
  const auto is_driven = [](const Band& band) { return band.flow != 0; };
  return hand == left_hand ? std::find_if(bands.begin(), bands.end(), is_driven)->left_m
                           : std::find_if(bands.rbegin(), bands.rend(), is_driven)->right_m;
}

double CrossSection::flared_m(double offset_m, double half_width_m) const {
  // On a one-way road of several lanes, it is the one farthest from the kerb that ends.
  if (lane_count(-1) == 0 && lane_count(1) > 1 && half_width_m > width_m / 2)
    return offset_m + sign_of(kerb_hand) * (half_width_m - width_m / 2);
  return offset_m * half_width_m / (width_m / 2);
}

double CrossSection::from_edge_m(double offset_m, double half_width_m) const {
  if (half_width_m < width_m / 2) return flared_m(offset_m, half_width_m);
  return offset_m + sign_of(hand_of(offset_m)) * (half_width_m - width_m / 2);
}

CrossSection resolve_section(const RoadType& type, const SectionChanges& changes, bool one_way, bool drive_on_right) {
  const Strips from_kerb = drive_on_right && !type.kerb_side_first ? mirrored(type.strips) : type.strips;
  const auto one_way_count = changes.lanes ? changes.lanes->forward : changes.lane_total;
  const Laid laid = one_way ? lay_one_way(from_kerb, type, one_way_count) : lay_two_way(from_kerb, type, changes);
  Strips strips = drive_on_right ? mirrored(laid.strips) : laid.strips;
  const Hand kerb_hand = drive_on_right ? right_hand : left_hand;
  for (const Hand hand : both_hands) {
    Kerbside wanted = changes.kerbsides[hand];
    wanted.has_cycle_lane |= changes.has_cycle_lanes && (hand == kerb_hand || !one_way);
    add_kerbside(strips, hand, wanted);
  }
  if (changes.width_m) set_carriageway_width(strips, *changes.width_m);

  CrossSection section{.width_m = carriageway_width_m(strips), .kerb_hand = kerb_hand};
  for (const Hand hand : both_hands) {
    const std::optional<bool>& wanted = changes.footways[hand];
    if (wanted || changes.is_in_town) set_footway(strips, hand, wanted.value_or(true));
    section.sides[hand] = roadside_of(side_strips(strips, hand));
  }
  const int lane_total = count_lanes(strips);
  double offset_m = -section.width_m / 2;
  int lanes_passed = 0;
  for (const Strip& strip : strips) {
    if (!is_carriageway(strip)) continue;
    Band band{strip.kind, round_to(offset_m, 1e6), round_to(offset_m + strip.width_m, 1e6)};
    const int from_kerb_count = drive_on_right ? lane_total - 1 - lanes_passed : lanes_passed;
    if (is_lane(strip)) band.flow = from_kerb_count < laid.forward ? 1 : -1;
    section.bands.push_back(band);
    lanes_passed += int{is_lane(strip)};
    offset_m += strip.width_m;
  }
  return section;
}

double carriageway_width_m(const Strips& strips) {
  const double sides_m = width_of(side_strips(strips, left_hand)) + width_of(side_strips(strips, right_hand));
  return round_to(width_of(strips) - sides_m, 1e6);
}

void set_carriageway_width(Strips& strips, double width_m) {
  double lanes_m = 0;
  for (const Strip& strip : strips) lanes_m += is_lane(strip) ? strip.width_m : 0;
  const double own_m = carriageway_width_m(strips);
  const double left_for_lanes_m = width_m - (own_m - lanes_m);
  const bool lanes_alone = left_for_lanes_m >= least_narrowed_lane_m * count_lanes(strips);
  for (Strip& strip : strips) {
    if (lanes_alone && is_lane(strip)) strip.width_m *= left_for_lanes_m / lanes_m;
    if (!lanes_alone && is_carriageway(strip)) strip.width_m *= width_m / own_m;
  }
}

Strips side_strips(const Strips& strips, Hand hand) {
  if (hand == left_hand) return mirrored({strips.begin(), std::find_if(strips.begin(), strips.end(), is_carriageway)});
  return {std::find_if(strips.rbegin(), strips.rend(), is_carriageway).base(), strips.end()};
}

void set_side_strips(Strips& strips, Hand hand, const Strips& outwards) {
  if (hand == left_hand) strips = mirrored(strips);
  strips.resize(strips.size() - side_strips(strips, right_hand).size());
  append(strips, outwards);
  if (hand == left_hand) strips = mirrored(strips);
}

}  // namespace bakewell
