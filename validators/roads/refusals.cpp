#include <array>

#include "validators/roads/rules.h"
#include "validators/rule.h"

// The builder finds these, and gives their cause and remedy.

namespace bakewell {
namespace {

// In the order of RoadRefusal::Kind.
const std::array<Rule, 5> refusals{{
    {"road-degenerate",
     "A road shorter than a metre, one that doubles straight back, or one whose end is pinned far off the ground.",
     "It is a slip of the hand, and would drag the roads that it touches with it.", "Delete or redraw it."},
    {"road-no-ground", "A road that runs off its landscape or over a hole in it.", "It would hang in the air.",
     "Move it, or mend the tile."},
    {"road-gradient",
     "A road for which no profile keeps both its gradient limit and the limit on cut and fill, alone or with its "
     "junctions.",
     "Vehicles could not climb it, or it would be buried or on stilts.",
     "Lead it round the hill, or give it a `max_gradient` with a reason."},
    {"road-overlap",
     "Two carriageways that cannot both exist: one inside the other, or a bridge under 2 m above a road.",
     "Their surfaces would flicker, and vehicles would strike the upper one.",
     "Move one, or give the bridge room to climb."},
    {"junction-unbuildable", "A junction whose roads cannot be made one surface. Its least important road is left out.",
     "There would be a step or a hole in the junction.", "Bring the roads to one height, or spread them out."},
}};

const Rule left_out("road-left-out", "A line of a network that Bakewell does not build, such as a tunnel.",
                    "Roads that lead to it end there.",
                    "Nothing needs mending. Model it by hand if the game needs it.");

}  // namespace

Findings report_refusal(const Subject& road, const RoadRefusal& refusal) {
  return {refusals[static_cast<size_t>(refusal.kind)].found(
      road, fmt::format("It is left out because {}.", refusal.cause), refusal.at, refusal.remedy)};
}

Findings report_left_out(const Subject& road, Vec2 at, const std::string& cause) {
  return {left_out.found(road, fmt::format("It is left out because {}.", cause), at)};
}

}  // namespace bakewell
