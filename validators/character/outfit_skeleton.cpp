#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include "diagnostics/rule.h"
#include "kinds/character/facts.h"

namespace bakewell::outfit_skeleton {

constexpr Limit most_gap_m{.key = "distance",
                           .usual = usual_drift_m,
                           .range = {0, 100},
                           .meaning = "metres by which the body's bones may move a vertex from where it was made"};
constexpr Limit most_angle_deg{.key = "angle",
                               .usual = usual_turn_deg,
                               .range = {0, 180},
                               .meaning = "degrees by which a bone may turn it, however far that takes it"};

// A bone that is this much larger or smaller is in another unit, and not only of other proportions.
constexpr double least_other_scale = 1.2;

struct IndexedSkeleton {
  const Skeleton& bones;
  BoneIndex index{bones};
};

/// Exporters leave unused bones out of a skin, so a bone counts as a joint if either file says so. Empty for none.
std::string joint_above(const IndexedSkeleton& own, const IndexedSkeleton& other, int bone) {
  for (int above = own.bones[bone].parent; above >= 0; above = own.bones[above].parent) {
    const int twin = other.index.find(own.bones[above].name);
    if (own.bones[above].is_joint || (twin >= 0 && other.bones[twin].is_joint)) return own.bones[above].name;
  }
  return "";
}

struct NameFaults {
  Names absent;
  Names reparented;
};

NameFaults compare_names(const Fitting& fitting, const IndexedSkeleton& body) {
  const IndexedSkeleton own{fitting.outfit_facts.skeleton};
  std::set<int> weighted;
  for (const LodFacts& level : fitting.outfit_facts.levels) {
    for (const std::string& name : level.weighted_bones) weighted.insert(own.index.find(name));
  }
  weighted.erase(-1);
  NameFaults faults{fitting.worn.fit ? fitting.worn.fit->binding.absent_carriers : Names{}};
  for (const int bone : weighted) {
    const std::string& name = own.bones[bone].name;
    const int twin = body.index.find(name);
    if (twin < 0) {
      faults.absent.push_back(name);
      continue;
    }
    const std::string mine = joint_above(own, body, bone);
    const std::string theirs = joint_above(body, own, twin);
    // A garment's file may begin at any bone.
    if (!mine.empty() && mine != theirs)
      faults.reparented.push_back(
          fmt::format("{} (under {}, not {})", name, mine, theirs.empty() ? "nothing" : theirs));
  }
  return faults;
}

/// The prefixes, the outfit's and then the body's, by which alone all those bones' names differ from some of the
/// body's.
std::optional<std::pair<std::string, std::string>> differing_prefixes(const Names& absent,
                                                                      const IndexedSkeleton& body) {
  const auto starts_word = [](const std::string& name, size_t at) {
    return at == 0 || std::string_view(":_|. -").find(name[at - 1]) != std::string_view::npos;
  };
  const std::string& first = absent.front();
  for (size_t own_size = 0; own_size < first.size(); ++own_size) {
    if (!starts_word(first, own_size)) continue;
    const std::string own = first.substr(0, own_size);
    for (const Bone& bone : body.bones) {
      if (!bone.name.ends_with(first.substr(own_size))) continue;
      const std::string theirs = bone.name.substr(0, bone.name.size() - (first.size() - own_size));
      const auto has_twin = [&](const std::string& name) {
        return name.starts_with(own) && body.index.find(theirs + name.substr(own_size)) >= 0;
      };
      if (starts_word(bone.name, theirs.size()) && std::all_of(absent.begin(), absent.end(), has_twin))
        return std::pair(own, theirs);
    }
  }
  return std::nullopt;
}

/// Of bones that agree in all but their scale, where the body's is about `scale` times the outfit's.
std::optional<double> other_scale_of(const std::vector<MovedBone>& moved) {
  const auto is_scaled = [](const MovedBone& bone) { return std::max(bone.scale, 1 / bone.scale) > least_other_scale; };
  if (moved.empty() || !std::all_of(moved.begin(), moved.end(), is_scaled)) return std::nullopt;
  return moved.front().scale;
}

std::string drift_text(const Binding& binding, const std::vector<MovedBone>& moved) {
  if (const auto scale = other_scale_of(moved))
    return fmt::format(
        "its bones have {:.3g} times the scale of the body's, so it is {:.3g} m across when worn, and was made {:.3g} "
        "m",
        1 / *scale, binding.worn_size_m, binding.made_size_m);
  const auto by_drift = [](const MovedBone& a, const MovedBone& b) { return a.drift_m < b.drift_m; };
  const MovedBone& worst = *std::max_element(moved.begin(), moved.end(), by_drift);
  return fmt::format(
      "the bind pose differs at {}, most at {} by {:.1f} mm and {:.1f}°, which moves its vertices by up to {:.1f} mm",
      counted(moved.size(), "bone"), worst.name, worst.gap_m * 1000, worst.turn_deg, worst.drift_m * 1000);
}

void check_outfit(const Fitting& fitting, const IndexedSkeleton& body, RuleContext& context) {
  const auto [absent, reparented] = compare_names(fitting, body);
  const Binding binding = fitting.worn.fit ? fitting.worn.fit->binding : Binding{};
  const std::vector<MovedBone> moved = binding.faults(context.limit(most_gap_m), context.limit(most_angle_deg));
  Names faults;
  if (!absent.empty())
    faults.push_back(fmt::format("the body lacks {}: {}", counted(absent.size(), "bone"), listed(absent, 8)));
  if (!reparented.empty()) faults.push_back(fmt::format("there is another parent for {}", listed(reparented, 4)));
  if (!moved.empty()) faults.push_back(drift_text(binding, moved));
  if (faults.empty()) return;
  std::string message = fmt::format("Outfit '{}' was not made for the skeleton of body '{}': {}.",
                                    fitting.outfit.name(), fitting.character.body, joined(faults, "; "));
  std::string fix;
  if (other_scale_of(moved))
    fix =
        "Export it as the body was, in the same format and unit. In Blender, apply the armature's scale in both first.";
  if (const auto prefixes = absent.size() > 1 ? differing_prefixes(absent, body) : std::nullopt) {
    const auto shown = [](const std::string& prefix) { return prefix.empty() ? "none" : "`" + prefix + "`"; };
    message += fmt::format(" The names differ only by a prefix: the outfit has {} and the body {}.",
                           shown(prefixes->first), shown(prefixes->second));
    fix = "Rename the outfit's bones to have the body's prefix, and export it again.";
  }
  double worst_gap_m = 0;
  double worst_angle_deg = 0;
  for (const MovedBone& bone : moved) {
    worst_gap_m = std::max(worst_gap_m, bone.gap_m);
    worst_angle_deg = std::max(worst_angle_deg, bone.turn_deg);
  }
  Finding& finding = context.report_line(fitting.outfit.where, message, fix);
  // The game shows a node of the body's own file just as its artist saw it, so that may be meant.
  if (!fitting.outfit.node.empty() && absent.empty() && reparented.empty() && !other_scale_of(moved))
    finding.severity = Severity::warning;
  finding.naming({fitting.outfit.name(), fitting.character.body})
      .caused_by(fitting.outfit.name())
      .measuring("absent bones", count_of(absent))
      .measuring("bones with another parent", count_of(reparented))
      .measuring("moved bones", count_of(moved))
      .measuring("millimetres", round_to(worst_gap_m * 1000, 10))
      .measuring("degrees", round_to(worst_angle_deg, 10));
}

void report_left_behind(const Fitting& fitting, RuleContext& context) {
  const std::string message = fmt::format("Outfit '{}' is neither skinned nor hung on a bone of body '{}'.",
                                          fitting.outfit.mesh, fitting.character.body);
  Finding& finding = context.report_line(
      fitting.outfit.where, message,
      "Export it with its skeleton. If the game puts it on a socket, model it round its own pivot.");
  finding.naming({fitting.outfit.mesh, fitting.character.body, "no bone"}).caused_by(fitting.outfit.mesh);
  finding.severity = Severity::warning;
  finding.harm = "It stays where it is while the body moves.";
}

void report_adrift(const Fitting& fitting, double adrift_m, RuleContext& context) {
  const std::string outfit = fitting.outfit.name();
  const std::string message = fmt::format(
      "Outfit '{}' is nowhere near body '{}': no vertex comes within {:.2f} m of the bone that moves it, or of that "
      "bone's skin.",
      outfit, fitting.character.body, adrift_m);
  Finding& finding = context.report_line(
      fitting.outfit.where, message,
      "Put it on the body, apply its transform, and see that it is weighted to the bones under it.");
  finding.naming({outfit, fitting.character.body, "adrift"})
      .caused_by(outfit)
      .measuring("metres", round_to(adrift_m, 100));
  finding.severity = Severity::warning;
  finding.harm = "It hangs in the air beside the character, or swings wide when that moves.";
}

void report_other_asset(const Fitting& fitting, const OtherSkeleton& other, RuleContext& context) {
  const std::string message =
      fmt::format("Outfit '{}' has the Skeleton {}, and body '{}' has {}.{}", fitting.outfit.mesh, other.of_outfit,
                  fitting.character.body, other.of_body, other.has_same_bones ? " Their bones agree for now." : "");
  Finding& finding = context.report_line(
      fitting.outfit.where, message, "Assign it the body's Skeleton in the editor, or import it again with that one.");
  finding.naming({fitting.outfit.mesh, fitting.character.body, other.of_outfit}).caused_by(fitting.outfit.mesh);
  if (other.has_same_bones) finding.severity = Severity::warning;
}

void check(const CharacterFacts& character, RuleContext& context) {
  const IndexedSkeleton body{character.body.skeleton};
  for (const Fitting& fitting : character.fittings()) {
    const std::string& outfit = fitting.outfit.mesh;
    if (!fitting.outfit.follows_body) continue;
    if (character.other_skeletons.contains(outfit))
      report_other_asset(fitting, character.other_skeletons.at(outfit), context);
    // The editor may rename bones, so a source's are set against a package's only where there is nothing better.
    const bool has_better = character.origin_of(character.spec.body) == PartOrigin::package &&
                            character.origin_of(outfit) != PartOrigin::mesh;
    if (!has_better && !character.lacks_body_bones()) check_outfit(fitting, body, context);
    if (fitting.worn.is_left_behind) report_left_behind(fitting, context);
    if (const auto& fit = fitting.worn.fit; fit && fit->adrift_m > 0) report_adrift(fitting, fit->adrift_m, context);
  }
}

const Rule rule(
    {.id = "outfit-skeleton",
     .severity = Severity::error,
     .finds =
         "An outfit that is weighted to or hung on a bone that the body lacks, or that has another parent there, or "
         "whose vertices the body's bones put in the wrong place. One that follows no bone, or is nowhere near its "
         "bones, is a warning, as is a node of the body's own file that was only bound in another pose. In Unreal, "
         "one with another Skeleton, which is a warning if their bones agree.",
     .harm = "The body's animation pulls it out of shape.",
     .fix = "Bind the outfit to this body's skeleton, in its bind pose, and export it again.",
     .limits = {most_gap_m, most_angle_deg}},
    check);

}  // namespace bakewell::outfit_skeleton
