#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/mesh/facts.h"
#include "kinds/package/facts.h"

namespace bakewell::mesh_uv {

constexpr ConventionKey least_uv_sets{.key = "uv_sets",
                                      .form = ConventionKey::Form::whole_number,
                                      .example = "2",
                                      .meaning = "the fewest UV sets",
                                      .range = {0, 64}};

void check(const MeshFacts& mesh, RuleContext& context) {
  const auto least = context.convention(least_uv_sets);
  if (!least) return;
  std::map<std::string, int> usable_sets = mesh.inspection.uv_sets;
  int fewest = mesh.inspection.fewest_uv_sets();
  for (const auto& [node, blank] : mesh.inspection.blank_uv_sets) {
    usable_sets[node] = std::max(0, usable_sets[node] - count_of(blank));
    fewest = std::min(fewest, usable_sets[node]);
  }
  if (fewest >= least->numbers[0]) return;
  Names nodes;
  for (const auto& [node, count] : usable_sets) {
    if (count == fewest) nodes.push_back("'" + node + "'");
  }
  const std::string message = fmt::format("It has {} in {}, and should have at least {:g}.", counted(fewest, "UV set"),
                                          listed(nodes, 4), least->numbers[0]);
  const char* remark = mesh.inspection.blank_uv_sets.empty() ? "" : " A set with every corner at 0, 0 does not count.";
  context.report_breach(*least, message + remark).measuring("sets lacking", least->numbers[0] - fewest);
}

void check_package(const PackageFacts& facts, RuleContext& context) {
  const auto sets = facts.package.mesh ? facts.package.mesh->uv_sets : std::nullopt;
  const auto least = sets ? context.convention(least_uv_sets, facts.package.class_name) : std::nullopt;
  if (!sets || !least || *sets >= least->numbers[0]) return;
  const std::string message =
      fmt::format("It has {}, and should have at least {:g}.", counted(*sets, "UV set"), least->numbers[0]);
  context.report_breach(*least, message).measuring("sets lacking", least->numbers[0] - *sets);
}

const Rule rule({.id = "mesh-uv",
                 .severity = Severity::error,
                 .finds = "A mesh with fewer UV sets than a convention asks for.",
                 .harm = "Its textures or its lightmap have nowhere to go.",
                 .fix = "Unwrap it, and export every UV set.",
                 .conventions = {least_uv_sets}},
                check, check_package);

}  // namespace bakewell::mesh_uv
