#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/mesh/facts.h"

namespace bakewell::mesh_scale {

constexpr Limit least_size_m{
    .key = "least", .usual = 0.001, .range = {0, 1e9}, .meaning = "metres along its longest side"};
constexpr Limit most_size_m{
    .key = "most", .usual = 2000, .range = {0, 1e9}, .meaning = "metres along its longest side"};
constexpr Limit least_body_m{
    .key = "least_body", .usual = 0.1, .range = {0, 1e9}, .meaning = "the same, for a character's body"};
constexpr Limit most_body_m{
    .key = "most_body", .usual = 30, .range = {0, 1e9}, .meaning = "the same, for a character's body"};

constexpr ConventionKey size_key{.key = "size",
                                 .form = ConventionKey::Form::least_and_most,
                                 .example = "[0.05, 20]",
                                 .meaning = "the least and most metres along its longest side, in place of the limits"};

void check(const MeshFacts& mesh, RuleContext& context) {
  const double size_m = mesh.chain.size_m;
  const auto convention = context.convention(size_key);
  const double least_m =
      convention ? convention->numbers[0] : context.limit(mesh.is_body ? least_body_m : least_size_m);
  const double most_m = convention ? convention->numbers[1] : context.limit(mesh.is_body ? most_body_m : most_size_m);
  // Its vertices are floats.
  if (size_m * (1 + 1e-6) >= least_m && size_m * (1 - 1e-6) <= most_m) return;
  const std::string message = fmt::format("Its longest side is {:.4g} m, and a {} should be from {:g} to {:g} m.",
                                          size_m, mesh.is_body ? "body" : "mesh", least_m, most_m);
  (convention ? context.report_breach(*convention, message) : context.report(message))
      .measuring("metres too large", round_to(std::max(0.0, size_m - most_m), 1e3))
      .measuring("metres too small", round_to(std::max(0.0, least_m - size_m), 1e7));
}

const Rule rule({.id = "mesh-scale",
                 .severity = Severity::warning,
                 .finds = "A mesh, or a character's body, of an unlikely size.",
                 .harm = "It was probably exported in the wrong unit, and is a speck or a giant in the game.",
                 .fix = "Check the unit and the scale that it was exported with.",
                 .limits = {least_size_m, most_size_m, least_body_m, most_body_m},
                 .conventions = {size_key}},
                check);

}  // namespace bakewell::mesh_scale
