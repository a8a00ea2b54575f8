#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry.h"
#include "core/text.h"

// Who may go where on a road, and who must wait.

namespace bakewell {

enum class TravelMode : uint8_t { car, bus, cycle, foot, rail };
inline constexpr std::array mode_names{"car", "bus", "cycle", "foot", "rail"};
inline constexpr std::array driven_modes{TravelMode::car, TravelMode::bus, TravelMode::cycle, TravelMode::rail};

inline const char* vehicle_name(TravelMode mode) {
  return mode == TravelMode::rail ? "train" : mode_names[static_cast<size_t>(mode)];
}

/// A set of them.
struct Modes {
  unsigned bits = 0;

  static constexpr Modes of(std::initializer_list<TravelMode> modes) {
    Modes set;
    for (const TravelMode mode : modes) set.add(mode);
    return set;
  }
  constexpr bool has(TravelMode mode) const { return (bits >> static_cast<unsigned>(mode) & 1U) != 0; }
  constexpr bool empty() const { return bits == 0; }
  constexpr void add(TravelMode mode) { bits |= 1U << static_cast<unsigned>(mode); }
  constexpr Modes shared_with(Modes other) const { return {bits & other.bits}; }
  constexpr Modes without(Modes other) const { return {bits & ~other.bits}; }
  Names names() const {
    Names found;
    for (size_t mode = 0; mode < mode_names.size(); ++mode) {
      if (has(static_cast<TravelMode>(mode))) found.emplace_back(mode_names[mode]);
    }
    return found;
  }
  friend auto operator<=>(const Modes&, const Modes&) = default;
};

inline constexpr Modes road_modes = Modes::of({TravelMode::car, TravelMode::bus, TravelMode::cycle});

/// From the weakest to the strongest.
enum class Control : uint8_t { none, give_way, stop, signal };
inline constexpr std::array control_names{"", "give_way", "stop", "signal"};

/// A sign or a signal, at the junction that it guards.
struct Sign {
  Vec2 at;
  Control control = Control::give_way;
  int flow = 0;                    ///< Of the traffic that faces it, or 0 for both.
  bool is_for_minor_arms = false;  ///< It stands for all the roads there, and does not say which is minor.
  bool is_mapped = false;
};

struct Barrier {
  Vec2 at;
  Modes lets_through;
};

/// It is kept with the road from which the turn is made.
struct TurnRestriction {
  Vec2 at;
  std::string to;
  bool is_only_way = false;  ///< It bans every other turn, and not that one.
  Modes binds;
  Names after;  ///< It holds only for traffic that has come by these roads, in this order.
};

struct BusStop {
  Vec2 at;
  std::string name;
};

/// The ways on that are painted in a lane.
struct Arrows {
  bool left = false;
  bool ahead = false;
  bool right = false;
};

/// For the traffic that goes one way along a road.
struct FlowLaw {
  Modes closed_to;
  Modes local_for;                  ///< These may use it to reach a place on it, but not as a way through.
  std::optional<double> speed_kph;  ///< Where it is not the road's own.
  std::vector<Arrows> arrows;       ///< For each lane from the driver's left, at the road's end.
};

enum class SpeedUnit : uint8_t { mph, kph };

/// Of what is kept for each flow: forward, and then backward.
constexpr size_t index_of_flow(int flow) { return flow > 0 ? 0 : 1; }

struct TrafficLaw {
  std::array<FlowLaw, 2> flows;
  std::optional<SpeedUnit> speed_unit;  ///< In which its own speed was given.
  std::vector<Sign> signs;
  std::vector<Barrier> barriers;
  std::vector<TurnRestriction> restrictions;
  std::vector<BusStop> bus_stops;
  bool is_named_by_restriction = false;

  bool keeps_any_out() const {
    return !flows[0].closed_to.empty() || !flows[1].closed_to.empty() || !barriers.empty() || is_named_by_restriction;
  }
};

/// How a road passes through a junction, or ends in one.
struct Passage {
  std::string junction;
  double from_m = 0;
  double to_m = 0;
  bool is_major = false;
  bool is_signalled = false;
  // For the traffic of each flow, as it comes in.
  /// It comes straight from other signals, with no room to wait between, so the two junctions share one plan.
  std::array<bool, 2> follows_signals{};
  std::array<Control, 2> controls{};
  std::array<std::optional<double>, 2> stop_lines_m;
};

}  // namespace bakewell
