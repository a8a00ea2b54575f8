#include "kinds/road/refusal_wording.h"

#include <fmt/format.h>

#include <cmath>

namespace bakewell {
namespace {

std::string listed_roads(Names names, size_t most = 4) {
  for (std::string& name : names) name = road_id(name).text();
  return listed(names, most);
}

const char* structure_word(Structure structure) { return structure == Structure::bridge ? "bridge" : "tunnel"; }

/// One function for each cause.
class RefusalWording {
 public:
  using enum RoadRefusal::Kind;

  explicit RefusalWording(Vec2 at) : at_(at), place_(place_text(at)) {}

  RoadRefusal operator()(const refused::TooShort& road) const {
    return {degenerate, at_,
            fmt::format("it is {:.2f} m long, and the shortest road is {:g} m", road.length_m, road.least_m),
            "Delete it if it is a stray click, or draw it to its full length."};
  }

  RoadRefusal operator()(const refused::TooLong& road) const {
    return {
        degenerate, at_,
        fmt::format("it is {:.0f} km long, and the longest road is {:g} km", road.length_m / 1000, road.most_m / 1000),
        "Look for a mistyped point, or say `units: cm` if its points are centimetres."};
  }

  RoadRefusal operator()(const refused::DoublesBack& /*road*/) const {
    return {degenerate, at_, "it doubles straight back on itself at " + place_,
            "Remove that point, or add others to open the turn into a hairpin."};
  }

  RoadRefusal operator()(const refused::NoGround& /*road*/) const {
    return {no_ground, at_, "there is no ground under it at " + place_,
            "Keep its whole width inside a landscape, and mend any missing or faulty tile there."};
  }

  RoadRefusal operator()(const refused::EndPinnedOffGround& pin) const {
    return {degenerate, at_, "its end is " + pinned(pin.above_m),
            "Remove the third number of that point, or say `bridge: true`."};
  }

  RoadRefusal operator()(const refused::PinnedOffGround& pin) const {
    const std::string cause =
        pin.structure == Structure::none
            ? fmt::format("it is {}, and the most cut or fill is {:g} m", pinned(pin.above_m), pin.cut_or_fill_m)
            : fmt::format("the {} is {}", structure_word(pin.structure), pinned(pin.above_m));
    return {gradient, at_, cause, "Correct or remove the third number of that point."};
  }

  RoadRefusal operator()(const refused::TooSteep& climb) const {
    return {gradient, at_,
            fmt::format("it needs a gradient of {:.1f}% over the {:.0f} m from {} to {} to {}, which is "
                        "{:.1f} points over its limit of {:g}%",
                        climb.needed_gradient * 100, climb.length_m, place_text(climb.from), place_text(climb.to),
                        purpose_of(climb), (climb.needed_gradient - climb.gradient_limit) * 100,
                        climb.gradient_limit * 100),
            fmt::format("Lead it round the hill, or, if it is meant to be steep, give it `max_gradient: "
                        "{{percent: {}, reason: ...}}`.",
                        ceil_int(climb.needed_gradient * 100 + 0.5))};
  }

  RoadRefusal operator()(const refused::Duplicate& road) const {
    return {overlap, at_,
            fmt::format("{:.0f} m of it run inside the carriageway of road/{}, around {}", road.shared_m,
                        road.other_road, place_),
            "Delete it if it is a duplicate, or move the two apart."};
  }

  RoadRefusal operator()(const refused::JoinsAndPassesOver& bridge) const {
    return {overlap, at_,
            fmt::format("it both joins road/{} and passes over it at {}, with no room to climb between",
                        bridge.other_road, place_),
            "Move the junction away from the bridge, or remove `bridge` to cross at grade."};
  }

  RoadRefusal operator()(const refused::Unpavable& patch) const {
    return {junction, at_,
            fmt::format("the roads near {} cannot be made one surface ({})", place_, patch.library_error),
            "Move its points there by a little, or spread the roads out."};
  }

  RoadRefusal operator()(const refused::OverlapsAtAnotherHeight& road) const {
    return {overlap, at_,
            fmt::format("its carriageway overlaps {} near {}, and they cannot be brought to one level",
                        listed_roads(road.other_roads), place_),
            "Move them apart, or say `bridge: true` on the upper one."};
  }

  RoadRefusal operator()(const refused::PinnedApart& road) const {
    return {junction, at_,
            fmt::format("pinned heights keep it from meeting {} at junction/{} {}", listed_roads(road.other_roads),
                        road.junction, place_),
            "Give the roads the same height there, remove the pins, or say `bridge: true` on the upper one."};
  }

  RoadRefusal operator()(const refused::ForcedTooSteep& road) const {
    const std::string needed =
        road.steepest_percent > road.limit_percent ? fmt::format(" (to at least {:.1f}%)", road.steepest_percent) : "";
    return {gradient, at_,
            fmt::format("{} forces it over its gradient limit of {:g}%{} near {}, even with {:g} m of cut or fill",
                        culprit_of(road), road.limit_percent, needed, place_, road.cut_or_fill_m),
            "Ease the ground or the line there, or, if it is meant to be steep, give it a higher `max_gradient` with a "
            "reason."};
  }

  RoadRefusal operator()(const refused::NoHeadroom& crossing) const {
    return {overlap, at_,
            fmt::format("it must pass {} road/{} at {}, and the two lack {:.1f} m of the least {:g} m between them "
                        "({:.1f} m of full headroom)",
                        crossing.passes_under ? "under" : "over", crossing.other_road, place_,
                        crossing.least_gap_m - crossing.surface_gap_m, crossing.least_gap_m,
                        crossing.full_gap_m - crossing.surface_gap_m),
            crossing.remedy.empty() ? crossing_at_grade(crossing) : making_room(crossing.remedy)};
  }

 private:
  std::string pinned(double above_m) const {
    return fmt::format("pinned {:.1f} m {} the ground at {}", std::abs(above_m), above_m > 0 ? "above" : "below",
                       place_);
  }

  static std::string purpose_of(const refused::TooSteep& climb) {
    if (climb.structure == Structure::bridge) return "keep its pinned heights and clear the ground";
    if (climb.structure == Structure::tunnel) return "keep its pinned heights and stay under the ground";
    return fmt::format("stay within {:g} m of the ground{}", climb.cut_or_fill_m,
                       climb.has_pins ? " and keep its pinned heights" : "");
  }

  static std::string culprit_of(const refused::ForcedTooSteep& road) {
    if (!road.junction.empty()) return fmt::format("junction/{} at {}", road.junction, place_text(road.junction_at));
    if (road.other_roads.empty()) return "the level turn that a tight bend or loop needs";
    return "its join with " + listed_roads(road.other_roads);
  }

  static std::string making_room(const refused::HeadroomRemedy& remedy) {
    Names changes;
    if (!remedy.roads_to_unpin.empty())
      changes.push_back("remove the pinned heights of " + listed_roads(remedy.roads_to_unpin, 12));
    for (const auto& [road, percent] : remedy.steepest_percent)
      changes.push_back(
          fmt::format("give road/{} `max_gradient: {{percent: {}, reason: ...}}`", road, ceil_int(percent + 1)));
    return "To make room, " + joined(changes, ", and ") + ".";
  }

  static std::string crossing_at_grade(const refused::NoHeadroom& crossing) {
    Names changes;
    for (const auto& [road, structure] : crossing.structures)
      changes.push_back(fmt::format("`{}: false` of road/{}", structure_word(structure), road));
    if (changes.empty()) return "Move the two apart there, or lengthen the bridge or tunnel that is next to them.";
    return "No gradient gives them room. Lengthen the ramps, or say " + listed(changes) + " to cross at grade.";
  }

  Vec2 at_;
  std::string place_;
};

}  // namespace

RoadRefusal in_words(const Refusal& refusal) { return std::visit(RefusalWording(refusal.at), refusal.cause); }

}  // namespace bakewell
