#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/mesh/facts.h"
#include "kinds/package/facts.h"

namespace bakewell::mesh_materials {

constexpr ConventionKey most_materials{.key = "materials",
                                       .form = ConventionKey::Form::whole_number,
                                       .example = "2",
                                       .meaning = "the most materials at level 0",
                                       .range = {1, 1e6}};

void check(const MeshFacts& mesh, RuleContext& context) {
  const auto most = context.convention(most_materials);
  Names names;
  for (const MaterialCover& cover : mesh.inspection.covers) names.push_back("'" + cover.material + "'");
  if (!most || count_of(names) <= most->numbers[0]) return;
  const std::string message =
      fmt::format("It has {} materials, and the limit is {:g}: {}.", names.size(), most->numbers[0], listed(names, 6));
  context.report_breach(*most, message).measuring("materials", count_of(names));
}

void check_package(const PackageFacts& facts, RuleContext& context) {
  if (!facts.package.mesh) return;
  const int count = facts.package.mesh->materials.value_or(0);
  const auto most = context.convention(most_materials, facts.package.class_name);
  if (!most || count <= most->numbers[0]) return;
  context.report_breach(*most, fmt::format("It has {} materials, and the limit is {:g}.", count, most->numbers[0]))
      .measuring("materials", count);
}

const Rule rule({.id = "mesh-materials",
                 .severity = Severity::error,
                 .finds = "A mesh with more materials than a convention allows.",
                 .harm = "Each is one more draw call, for every copy of it.",
                 .fix = "Merge materials, as by putting their textures in one atlas.",
                 .conventions = {most_materials}},
                check, check_package);

}  // namespace bakewell::mesh_materials
