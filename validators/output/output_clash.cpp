#include "engine/output_clash.h"

#include <fmt/format.h>

#include "diagnostics/rule.h"

namespace bakewell::output_clash {

void check(const OutputClash& clash, RuleContext& context) {
  using Kind = OutputClash::Kind;
  const std::string& path = clash.path;
  const char* own_folder = "Give `output` in pipeline.yaml a folder of its own";
  std::string message;
  std::string fix;
  switch (clash.kind) {
    case Kind::foreign_file:
      message = fmt::format("It would write over {}, which Bakewell did not write.", path);
      break;
    case Kind::obstacle:
      message = fmt::format("It cannot write {}, as {} is in the way, and is not Bakewell's.", path, clash.other);
      fix = "Move or delete what is in the way, or rename the asset.";
      break;
    case Kind::source:
      message = fmt::format("It would write over {}, which is a source of {}.", path,
                            clash.other.empty() ? "the project" : clash.other);
      fix = fmt::format("{}, move the source, or rename the asset. No flag lets Bakewell write over a source.",
                        own_folder);
      break;
    case Kind::other_output:
      message = fmt::format("It cannot write {}, as a file of {} would be in the way.", path, clash.other);
      fix = "Rename one of them.";
      break;
    case Kind::altered_file:
      message = fmt::format("{} is no longer built, but is not removed, as someone has changed it.", path);
      fix = "Move or delete it, or run `bakewell build --overwrite`, which keeps a copy.";
      break;
    case Kind::foreign_index:
      message = fmt::format("Nothing is published, as {} is not an index that this Bakewell wrote.", path);
      break;
    case Kind::other_project:
      message = fmt::format("Nothing is published, as {} is the output folder of {}.", path,
                            clash.other.empty() ? "another project" : "the project in " + clash.other);
      fix = fmt::format("{}. Or run `bakewell build --overwrite` to take it over, which withdraws the other's outputs.",
                        own_folder);
      break;
  }
  context.report(message, {}, fix);
}

const Rule rule({.id = "output-clash",
                 .severity = Severity::error,
                 .finds = "An output that would take the place of a source, of a file that Bakewell did not write, or "
                          "of another output. It cannot be waived or lowered.",
                 .harm = "Somebody's file would be lost.",
                 .fix = "Move that file, or give `output` in pipeline.yaml a folder of its own. To go on all the same, "
                        "run `bakewell build --overwrite`, which keeps a copy.",
                 .withdraws_asset = false,
                 .is_always_an_error = true},
                check);

}  // namespace bakewell::output_clash
