#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/text.h"
#include "geometry/roads/plan/road.h"

namespace bakewell {

/// Why a road is left out, in figures. Other roads are given by name. kinds/road/refusal_wording.h puts it in words.
namespace refused {

// Its points make no road.
struct TooShort {
  double length_m = 0;
  double least_m = 0;
};
struct TooLong {
  double length_m = 0;
  double most_m = 0;
};
struct DoublesBack {
  bool unused = false;
};

// Even alone, it does not fit the ground.
struct NoGround {
  std::vector<Box> holes;  ///< The tiles under it that are missing or cannot be read.
};
struct EndPinnedOffGround {
  double above_m = 0;  ///< Negative below the ground.
};
struct PinnedOffGround {
  double above_m = 0;
  Structure structure = Structure::none;
  double cut_or_fill_m = 0;
};
struct TooSteep {
  double needed_gradient = 0;  ///< A ratio, like the next.
  double gradient_limit = 0;
  Vec2 from;
  Vec2 to;
  double length_m = 0;
  Structure structure = Structure::none;
  double cut_or_fill_m = 0;
  bool has_pins = false;
};

// It cannot lie where it does in plan.
struct Duplicate {
  std::string other_road;
  double shared_m = 0;
};
struct JoinsAndPassesOver {
  std::string other_road;
};
struct Unpavable {
  std::string library_error;
};

// It and the roads round it have no profile that keeps all their limits.
struct OverlapsAtAnotherHeight {
  Names other_roads;
};
struct PinnedApart {
  std::string junction;
  Names other_roads;
};
struct ForcedTooSteep {
  Names other_roads;
  std::string junction;  ///< Empty if none is near.
  Vec2 junction_at;
  double limit_percent = 0;
  double steepest_percent = 0;
  double cut_or_fill_m = 0;
};
/// What a trial has shown to part two roads by enough height. All empty if nothing does.
struct HeadroomRemedy {
  Names roads_to_unpin;
  std::map<std::string, double> steepest_percent;  ///< By road, where that is over its limit.

  bool empty() const { return roads_to_unpin.empty() && steepest_percent.empty(); }
};
struct NoHeadroom {
  std::string other_road;
  bool passes_under = false;
  double surface_gap_m = 0;
  double least_gap_m = 0;
  double full_gap_m = 0;
  HeadroomRemedy remedy;
  std::vector<std::pair<std::string, Structure>> structures;  ///< Those of the two that are bridges or tunnels.
};

using Cause =
    std::variant<TooShort, TooLong, DoublesBack, NoGround, EndPinnedOffGround, PinnedOffGround, TooSteep, Duplicate,
                 JoinsAndPassesOver, Unpavable, OverlapsAtAnotherHeight, PinnedApart, ForcedTooSteep, NoHeadroom>;

}  // namespace refused

struct Refusal {
  Vec2 at;
  refused::Cause cause;
};

/// By the road's number in a network.
using Refusals = std::map<int, Refusal>;

}  // namespace bakewell
