#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/package/facts.h"

namespace bakewell::reference_missing {

using Kind = BrokenReference::Kind;

std::string message_of(const BrokenReference& reference) {
  const auto& file = reference.file;
  const std::string refers = reference.referrer + (reference.is_soft ? " has a soft reference to" : " refers to");
  const std::string redirect = reference.end == reference.name ? "" : ", which is redirected to " + reference.end;
  const std::string by_name = fmt::format("{} {}{}", refers, reference.name, redirect);
  const std::string by_id =
      fmt::format("{} {} with the id {}", refers, reference.noun.empty() ? "an asset" : reference.noun, reference.name);
  switch (reference.kind) {
    case Kind::missing:
      return fmt::format("{}, and there is no {}.", by_name, file);
    case Kind::other_case:
      return fmt::format("{}, and the file is {}, in another letter case.", by_name, file);
    case Kind::other_mount:
      return fmt::format("Its packages refer to each other under {}, where nothing is mounted, so that is unchecked.",
                         reference.name);
    case Kind::circle:
      return by_name + ", whose redirectors go round in a circle.";
    case Kind::other_object:
      return fmt::format("{}, and {} holds no asset of that name, but {}.", by_name, file, reference.noun);
    case Kind::lost_id:
      return fmt::format("{} {}, which is gone. Its id was {}.", refers, file, reference.name);
    case Kind::changed_id:
      return fmt::format("{} {} by the id {}, which that file no longer has.", refers, file, reference.name);
    case Kind::unknown_id:
      return by_id + ", and no file has that id.";
    case Kind::no_mesh:
      return fmt::format("{} a mesh in {}, which holds only clips.", refers, file);
    case Kind::doubtful_id:
      break;
  }
  return by_id + ", and no file here has that id. It is missing, unless it is in a package that is not on disk.";
}

/// Empty for the usual one.
std::string fix_of(const BrokenReference& reference) {
  if (reference.is_of_redirector)
    return "Restore what it leads to. If nothing else is reported for that, delete this redirector.";
  switch (reference.kind) {
    case Kind::other_case:
      return "Rename the file or its folder with `git mv`, so that the two are spelt alike.";
    case Kind::other_mount:
      return fmt::format("Give it `mount: {}`.", reference.name);
    case Kind::circle:
      return "Restore the asset that one of them replaced, such as " + reference.file + ".";
    case Kind::other_object:
      return "Restore that file. A package must be copied or renamed in the editor, and not on the disk.";
    case Kind::no_mesh:
      return "Restore that file, or export it again with its mesh. Save the clips under another name.";
    case Kind::changed_id:
      return "Restore that file's .meta, .import or .uid file from version control, or the line in it that gives the "
             "id.";
    default:
      return "";
  }
}

void check(const BrokenReference& reference, RuleContext& context) {
  Finding& finding = context.report(message_of(reference), {}, fix_of(reference)).naming({reference.name});
  if (!reference.where.file.empty()) finding.subject.where = reference.where;
  if (reference.is_optional) finding.harm = "The game runs without it, unless a script asks for it.";
  if (reference.kind == Kind::other_case) finding.harm = "It loads on Windows, and may not where letter case counts.";
  // Whatever goes through a redirector has an error of its own.
  if (reference.is_optional || reference.is_of_redirector || reference.kind == Kind::other_mount ||
      reference.kind == Kind::doubtful_id)
    finding.severity = Severity::warning;
  if (reference.kind == Kind::missing && reference.end.ends_with("_BuiltData") && !reference.is_of_redirector) {
    finding.severity = Severity::note;
    finding.harm = "The map has no baked lighting or reflections until they are built again.";
    finding.fix = "Build the map's lighting in the editor. Many teams keep that file out of version control.";
  }
}

const Rule rule(
    {.id = "reference-missing",
     .severity = Severity::error,
     .finds =
         "A reference in an Unreal, Unity or Godot project to a file that is not there, is in another letter case, "
         "or no longer holds that asset. It is a warning where the game runs without it or it may be in a package "
         "that is not on disk, and a note for an Unreal map's built lighting.",
     .harm = "The game fails to load it, or loads it with a gap there. The editor saves that gap for good.",
     .fix = "Restore that file, or add it to version control. If it is meant to be gone, open what refers to it "
            "in the editor, replace the reference, and save.",
     .topic = RuleEntry::Topic::absent_file},
    check);

}  // namespace bakewell::reference_missing
