#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <tuple>

#include <optional>
#include "kinds/character/facts.h"
#include "validators/rule.h"

namespace bakewell::outfit_skeleton {

constexpr Limit most_gap_m{
    .key = "distance", .usual = 0.001, .range = {0, 100}, .meaning = "metres between a bone's two bind poses"};
constexpr Limit most_angle_deg{.key = "angle", .usual = 0.1, .range = {0, 180}, .meaning = "degrees between them"};

using Skeleton = std::vector<Bone>;

/// Exporters leave unused bones out of a skin, so a bone counts as a joint if either file says so.
int joint_above(const Skeleton& own, const Skeleton& other, int bone) {
  const auto is_joint = [&](int index) {
    const int twin = find_bone(other, own[index].name);
    return own[index].is_joint || (twin >= 0 && other[twin].is_joint);
  };
  int above = own[bone].parent;
  while (above >= 0 && !is_joint(above)) above = own[above].parent;
  return above;
}

std::string name_of(const Skeleton& skeleton, int bone) { return bone < 0 ? "nothing" : skeleton[bone].name; }

/// The weighted bones, and the joint above each.
std::set<int> bones_that_matter(const Fitting& fitting) {
  const Skeleton& skeleton = fitting.outfit_facts.skeleton;
  std::set<int> bones;
  for (const LodFacts& level : fitting.outfit_facts.levels) {
    for (const std::string& name : level.weighted_bones) {
      const int bone = find_bone(skeleton, name);
      if (bone >= 0) bones.insert({bone, joint_above(skeleton, fitting.body_facts.skeleton, bone)});
    }
  }
  bones.erase(-1);
  return bones;
}

/// The prefixes, the outfit's and then the body's, by which alone all those bones' names differ from some of the
/// body's.
std::optional<std::pair<std::string, std::string>> differing_prefixes(const Names& absent, const Skeleton& body) {
  const auto starts_word = [](const std::string& name, size_t at) {
    return at == 0 || std::string_view(":_|. -").find(name[at - 1]) != std::string_view::npos;
  };
  const std::string& first = absent.front();
  for (size_t own_size = 0; own_size < first.size(); ++own_size) {
    if (!starts_word(first, own_size)) continue;
    const std::string own = first.substr(0, own_size);
    for (const Bone& bone : body) {
      if (!bone.name.ends_with(first.substr(own_size))) continue;
      const std::string theirs = bone.name.substr(0, bone.name.size() - (first.size() - own_size));
      const auto has_twin = [&](const std::string& name) {
        return name.starts_with(own) && find_bone(body, theirs + name.substr(own_size)) >= 0;
      };
      if (starts_word(bone.name, theirs.size()) && std::all_of(absent.begin(), absent.end(), has_twin))
        return std::pair(own, theirs);
    }
  }
  return std::nullopt;
}

void check_outfit(const Fitting& fitting, RuleContext& context) {
  const Skeleton& own = fitting.outfit_facts.skeleton;
  const Skeleton& body = fitting.body_facts.skeleton;
  Names absent;
  Names reparented;
  double worst_gap_m = 0;
  double worst_angle_deg = 0;
  std::vector<std::tuple<double, double, std::string>> moved;
  for (const int bone : bones_that_matter(fitting)) {
    const Bone& mine = own[bone];
    const int twin = find_bone(body, mine.name);
    if (twin < 0) {
      absent.push_back(mine.name);
      continue;
    }
    const std::string my_parent = name_of(own, joint_above(own, body, bone));
    const std::string their_parent = name_of(body, joint_above(body, own, twin));
    if (my_parent != their_parent)
      reparented.push_back(fmt::format("{} (under {}, not {})", mine.name, my_parent, their_parent));
    const Bone& theirs = body[twin];
    const double gap_m = std::hypot(mine.position[0] - theirs.position[0], mine.position[1] - theirs.position[1],
                                    mine.position[2] - theirs.position[2]);
    const double angle_deg =
        degrees(2 * std::acos(std::min(1.0, std::abs(std::inner_product(mine.rotation.begin(), mine.rotation.end(),
                                                                        theirs.rotation.begin(), 0.0)))));
    const bool differs = gap_m > context.limit(most_gap_m) || angle_deg > context.limit(most_angle_deg);
    if (!mine.is_joint || !theirs.is_joint || !differs) continue;
    moved.emplace_back(gap_m, angle_deg, mine.name);
    worst_gap_m = std::max(worst_gap_m, gap_m);
    worst_angle_deg = std::max(worst_angle_deg, angle_deg);
  }
  Names faults;
  if (!absent.empty())
    faults.push_back(fmt::format("the body lacks {}: {}", counted(absent.size(), "bone"), listed(absent, 8)));
  if (!reparented.empty()) faults.push_back(fmt::format("there is another parent for {}", listed(reparented, 4)));
  if (!moved.empty()) {
    const auto& [gap_m, angle_deg, name] = *std::max_element(moved.begin(), moved.end());
    faults.push_back(fmt::format("the bind pose differs at {}, most at {} by {:.1f} mm and {:.1f}°",
                                 counted(moved.size(), "bone"), name, gap_m * 1000, angle_deg));
  }
  if (faults.empty()) return;
  std::string message = fmt::format("Outfit '{}' was not made for the skeleton of body '{}': {}.", fitting.outfit.mesh,
                                    fitting.character.body, joined(faults, "; "));
  const auto prefixes = absent.size() > 1 ? differing_prefixes(absent, body) : std::nullopt;
  const auto shown = [](const std::string& prefix) { return prefix.empty() ? "none" : "`" + prefix + "`"; };
  if (prefixes)
    message += fmt::format(" The names differ only by a prefix: the outfit has {} and the body {}.",
                           shown(prefixes->first), shown(prefixes->second));
  context
      .report_line(fitting.outfit.where, message,
                   prefixes ? "Rename the outfit's bones to have the body's prefix, and export it again." : "")
      .naming({fitting.outfit.mesh, fitting.character.body})
      .measuring("absent bones", count_of(absent))
      .measuring("bones with another parent", count_of(reparented))
      .measuring("moved bones", count_of(moved))
      .measuring("millimetres", round_to(worst_gap_m * 1000, 10))
      .measuring("degrees", round_to(worst_angle_deg, 10));
}

void report_other_asset(const Fitting& fitting, const OtherSkeleton& other, RuleContext& context) {
  const std::string message =
      fmt::format("Outfit '{}' has the Skeleton {}, and body '{}' has {}.{}", fitting.outfit.mesh, other.of_outfit,
                  fitting.character.body, other.of_body, other.has_same_bones ? " Their bones agree for now." : "");
  Finding& finding = context.report_line(
      fitting.outfit.where, message, "Assign it the body's Skeleton in the editor, or import it again with that one.");
  finding.naming({fitting.outfit.mesh, fitting.character.body, other.of_outfit});
  if (other.has_same_bones) finding.severity = Severity::warning;
}

void check(const CharacterFacts& character, RuleContext& context) {
  for (const Fitting& fitting : character.fittings()) {
    const std::string& outfit = fitting.outfit.mesh;
    if (!fitting.outfit.follows_body) continue;
    if (character.other_skeletons.contains(outfit))
      report_other_asset(fitting, character.other_skeletons.at(outfit), context);
    // The editor may rename bones, so a source's are set against a package's only where there is nothing better.
    const bool has_better = character.origin_of(character.spec.body) == PartOrigin::package &&
                            character.origin_of(outfit) != PartOrigin::mesh;
    if (!has_better && !character.lacks_body_bones()) check_outfit(fitting, context);
  }
}

const Rule rule(
    {.id = "outfit-skeleton",
     .severity = Severity::error,
     .finds = "An outfit that is weighted to a bone that the body lacks, or that has another parent or bind pose "
              "there. In Unreal, one with another Skeleton, which is a warning if their bones agree.",
     .harm = "The body's animation pulls it out of shape.",
     .fix = "Bind the outfit to this body's skeleton, in its bind pose, and export it again.",
     .limits = {most_gap_m, most_angle_deg}},
    check);

}  // namespace bakewell::outfit_skeleton
