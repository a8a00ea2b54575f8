#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/package/facts.h"

namespace bakewell::reference_missing {

void check(const BrokenReference& reference, RuleContext& context) {
  std::string message = fmt::format("{} refers to {}", reference.referrer, reference.name);
  if (reference.end != reference.name) message += ", which is redirected to " + reference.end;
  std::string fix;
  switch (reference.kind) {
    case BrokenReference::Kind::missing:
      message += fmt::format(", and there is no {}.", reference.file);
      break;
    case BrokenReference::Kind::other_case:
      message += fmt::format(", and the file is {}, in another letter case.", reference.file);
      fix = "Rename the file or its folder with `git mv`, so that the two are spelt alike.";
      break;
    case BrokenReference::Kind::other_mount:
      message = fmt::format(
          "Its packages refer to each other under {}, where nothing is mounted, so that is unchecked.", reference.name);
      fix = fmt::format("Give it `mount: {}`.", reference.name);
      break;
    case BrokenReference::Kind::circle:
      message += ", whose redirectors go round in a circle.";
      fix = "Restore the asset that one of them replaced, such as " + reference.file + ".";
  }
  if (reference.is_of_redirector)
    fix = "Restore what it leads to. If nothing else is reported for that, delete this redirector.";
  const bool is_lighting = reference.kind == BrokenReference::Kind::missing && reference.end.ends_with("_BuiltData");
  if (is_lighting) fix = "Build the map's lighting in the editor. Many teams keep that file out of version control.";
  Finding& finding = context.report(message, {}, fix).naming({reference.name});
  if (reference.kind == BrokenReference::Kind::other_case)
    finding.harm = "It loads on Windows, and may not where letter case counts.";
  if (is_lighting) {
    finding.severity = Severity::note;
    finding.harm = "The map has no baked lighting or reflections until they are built again.";
  }
  // Whatever goes through it has an error of its own.
  if (reference.is_of_redirector) finding.severity = Severity::warning;
  if (reference.kind == BrokenReference::Kind::other_mount) finding.severity = Severity::warning;
}

const Rule rule(
    {.id = "reference-missing",
     .severity = Severity::error,
     .finds = "A hard reference to an Unreal package of the project that is not there, or is in another letter "
              "case. In a redirector it is a warning, and for a map's built lighting a note.",
     .harm = "The editor loads it with a gap there, and saves that gap for good.",
     .fix = "Restore that file, or add it to version control. If it is meant to be gone, open what refers to it "
            "in the editor, replace the reference, and save.",
     .topic = RuleEntry::Topic::absent_file},
    check);

}  // namespace bakewell::reference_missing
