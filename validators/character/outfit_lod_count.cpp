#include <fmt/format.h>

#include <cstdlib>
#include "diagnostics/rule.h"
#include "geometry/meshes/node_names.h"
#include "kinds/character/facts.h"

namespace bakewell::outfit_lod_count {

void check_pin(const CharacterSpec& character, const ChainFacts& body, RuleContext& context) {
  const int pin = character.forced_lod.value_or(0);
  if (pin < count_of(body.levels)) return;
  context.report(fmt::format("It is pinned to level {}, and body '{}' has only {}.", pin, character.body,
                             counted(body.levels.size(), "level")),
                 {}, "Lower or remove `forced_lod`. Levels count from 0.");
}

void report_gap(const Fitting& fitting, const SyncGap& gap, RuleContext& context) {
  const std::string& body = fitting.character.body;
  const int levels = count_of(fitting.outfit_facts.levels);
  const std::string message = fmt::format(
      "Outfit '{}' ({}) has {} and body '{}' has {}. At its level {}, LODSync asks the outfit for level {} and the "
      "body "
      "for level {}, so they come apart at a distance.",
      fitting.outfit.mesh, fitting.outfit.component, counted(levels, "LOD level"), body, gap.body_levels,
      gap.sync_level, gap.outfit_level, gap.body_level);
  context
      .report(message, {},
              levels == 1
                  ? "Raise Number of LODs in the outfit, as no mapping can stretch one level over several."
                  : "Raise Number of LODs in the mesh that has too few. If the counts are meant to differ, give "
                    "its component a Custom LOD Mapping in LODSync, to levels that it has.")
      .naming({fitting.outfit.mesh, body})
      .caused_by(fitting.outfit.mesh)
      .measuring("levels apart", std::abs(gap.body_levels - levels));
}

void report_short_node(const Fitting& fitting, const ShortNode& node, RuleContext& context) {
  const OutfitSpec& outfit = fitting.outfit;
  const int body_levels = count_of(fitting.body_facts.levels);
  const std::string message = fmt::format(
      "Outfit '{}' has {} and the rest of mesh '{}' has {}, so from level {} on it is {}.", outfit.name(),
      counted(node.levels, "LOD level"), outfit.mesh, body_levels, node.levels, node.repeats ? "no simpler" : "gone");
  const std::string fix =
      fmt::format("Author '{}' to '{}' in that file, or have all its levels made with `lods: {}`.",
                  level_name(outfit.node, 0), level_name(outfit.node, body_levels - 1), body_levels);
  Finding& finding = context.report_line(outfit.where, message, fix).naming({outfit.name(), outfit.mesh});
  finding.measuring("levels apart", body_levels - node.levels);
  if (!node.repeats) return;
  finding.severity = Severity::warning;
  finding.harm = "It costs as much far away as close by, and the body's simpler levels may come through it.";
}

std::string fix_for(const Fitting& fitting, bool is_packaged) {
  const std::string& mesh = fitting.outfit.mesh;
  const size_t levels = fitting.body_facts.levels.size();
  if (is_packaged)
    return fmt::format("Open the outfit in the editor, set Number of LODs to {}, regenerate them and save.", levels);
  if (fitting.matches_body())
    return fmt::format(
        "Take `engine_lods` and `impostor` out of the entry of mesh '{}', as it matches the body without them.", mesh);
  if (!is_package_name(fitting.character.body)) return fitting.advice_to_match() + ".";
  if (fitting.worn.sets_levels)
    return fmt::format("In the entry of mesh '{}', replace what sets its levels with `lods: {}`.", mesh, levels);
  return fmt::format("Give mesh '{}' the key `lods: {}`.", mesh, levels);
}

void check_outfit(const Fitting& fitting, bool is_packaged, RuleContext& context) {
  const auto& short_node = fitting.worn.short_node;
  if (short_node && fitting.character.forced_lod.value_or(short_node->levels) >= short_node->levels)
    return report_short_node(fitting, *short_node, context);
  if (fitting.keeps_step() || fitting.is_pinned()) return;
  if (fitting.outfit.gap) return report_gap(fitting, *fitting.outfit.gap, context);
  const std::string& body = fitting.character.body;
  std::string message =
      fmt::format("Outfit '{}' has {} and body '{}' has {}, so they come apart at a distance.", fitting.outfit.mesh,
                  counted(fitting.outfit_facts.levels.size(), "LOD level"), body, fitting.body_facts.levels.size());
  if (!fitting.outfit.lod_map.empty() && fitting.outfit_facts.levels.size() > 1) {
    const std::string map_message = fmt::format(
        "The `lod_map` of outfit '{}', which has {}, does not fit body '{}', which has {}.", fitting.outfit.mesh,
        counted(fitting.outfit_facts.levels.size(), "LOD level"), body, fitting.body_facts.levels.size());
    context
        .report_line(fitting.outfit.where, map_message,
                     fmt::format("Give it {}, each from 0 to {}.", counted(fitting.body_facts.levels.size(), "number"),
                                 fitting.outfit_facts.levels.size() - 1))
        .naming({fitting.outfit.mesh, body})
        .caused_by(fitting.outfit.mesh);
    return;
  }
  if (!fitting.outfit.lod_map.empty()) message += " A `lod_map` cannot stretch one level over several.";
  if (fitting.character.forced_lod)
    message += fmt::format(" The pin at level {} does not help, as they do not both have that level.",
                           *fitting.character.forced_lod);
  context.report_line(fitting.outfit.where, message, fix_for(fitting, is_packaged))
      .naming({fitting.outfit.mesh, body})
      .caused_by(fitting.outfit.mesh)
      .measuring("levels apart", std::abs(count_of(fitting.body_facts.levels) - count_of(fitting.outfit_facts.levels)));
}

void check(const CharacterFacts& character, RuleContext& context) {
  check_pin(character.spec, character.body, context);
  for (const Fitting& fitting : character.fittings())
    check_outfit(fitting, character.origin_of(fitting.outfit.mesh) != PartOrigin::mesh, context);
}

const Rule rule(
    {.id = "outfit-lod-count",
     .severity = Severity::error,
     .finds = "An outfit with another number of levels than the body that wears it.",
     .harm = "At a distance the body drops to a level that the outfit lacks, and the outfit tears off or freezes.",
     .fix = "Give the outfit `lods: {match: <body>}`, or give its level for each of the body's in a `lod_map`."},
    check);

}  // namespace bakewell::outfit_lod_count
