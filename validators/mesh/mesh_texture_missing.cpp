#include <fmt/format.h>

#include <algorithm>
#include "diagnostics/rule.h"
#include "kinds/mesh/facts.h"

namespace bakewell::mesh_texture_missing {

void check(const MeshFacts& mesh, RuleContext& context) {
  const Names& missing = mesh.missing_textures;
  if (missing.empty()) return;
  const std::string message = fmt::format("Its materials need {} that cannot be found or read: {}.",
                                          counted(missing.size(), "file"), listed(missing, 6));
  const auto has_cause = [](const std::string& file) { return file.ends_with(')'); };
  const bool are_all_there = std::all_of(missing.begin(), missing.end(), has_cause);
  Finding& finding =
      context.report(message, {}, are_all_there ? "Fetch the file, or save it again, as a PNG if in doubt." : "")
          .naming(missing);
  finding.stops_build = std::any_of(missing.begin(), missing.end(),
                                    [](const std::string& file) { return file.ends_with(unfetched_remark); });
  if (!mesh.is_imported_by_unity || finding.stops_build) return;
  finding.severity = Severity::warning;
  finding.harm = "The mesh shows plain grey, wherever a scene or a prefab does not give it other materials.";
}

const Rule rule({.id = "mesh-texture-missing",
                 .severity = Severity::error,
                 .finds = "A texture or material library that is neither at its stored path nor anywhere in the "
                          "project under that file name. For a model that Unity imports it is a warning, and nothing "
                          "where its `.meta` file replaces the material.",
                 .harm = "The mesh shows plain grey or magenta in the game.",
                 .fix = "Put the file beside the model, or take it out of the material.",
                 .topic = RuleEntry::Topic::absent_file},
                check);

}  // namespace bakewell::mesh_texture_missing
