#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/mesh/facts.h"
#include "kinds/package/facts.h"

namespace bakewell::mesh_budget {

constexpr Limit most_triangles_at_level_0{
    .usual = infinity, .range = {1, 1e9}, .meaning = "triangles at level 0", .is_whole = true};

constexpr ConventionKey budget_key{.key = "triangles",
                                   .form = ConventionKey::Form::whole_number,
                                   .example = "5000",
                                   .meaning = "the most triangles at level 0, in place of the limit",
                                   .range = {1, 1e9}};

void check_count(double triangles, const std::optional<Convention>& convention, const char* fix, RuleContext& context) {
  const double budget = convention ? convention->numbers[0] : context.limit(most_triangles_at_level_0);
  if (triangles <= budget) return;
  const std::string message =
      fmt::format("It has {:.0f} triangles, {:.0f} over the budget of {:.0f}.", triangles, triangles - budget, budget);
  (convention ? context.report_breach(*convention, message, fix) : context.report(message, {}, fix))
      .measuring("triangles", triangles);
}

void check_mesh(const MeshFacts& mesh, RuleContext& context) {
  check_count(mesh.chain.levels.front().triangles, context.convention(budget_key), "", context);
}

void check_package(const PackageFacts& facts, RuleContext& context) {
  if (!facts.package.mesh) return;
  check_count(facts.package.mesh->triangles, context.convention(budget_key, facts.package.class_name),
              "Reduce it and import it again, or lower level 0's Percent Triangles in the editor.", context);
}

const Rule rule({.id = "mesh-budget",
                 .severity = Severity::error,
                 .finds = "A mesh with more triangles at level 0 than the project's limit. There is none by default.",
                 .harm = "It costs more of the frame than was agreed.",
                 .fix = "Reduce it, or start its `ratios` below 1.",
                 .limits = {most_triangles_at_level_0},
                 .conventions = {budget_key}},
                check_mesh, check_package);

}  // namespace bakewell::mesh_budget
