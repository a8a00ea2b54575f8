#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/package/facts.h"

namespace bakewell::guid_duplicate {

void check(const RepeatedId& repeated, RuleContext& context) {
  const bool is_godot = repeated.id.starts_with("uid://");
  const std::string message = fmt::format("Its {} {} is also that of {}.", is_godot ? "UID" : "GUID", repeated.id,
                                          listed(repeated.other_paths));
  const char* godot_fix =
      "Take the UID out of the copy, or delete the copy's .import or .uid file, and open the project in Godot.";
  Finding& finding = context.report(message, {}, is_godot ? godot_fix : "").naming({repeated.id});
  // Most of Godot's references have a path too, and its editor says so at once.
  if (is_godot) finding.severity = Severity::warning;
}

const Rule rule(
    {.id = "guid-duplicate",
     .severity = Severity::error,
     .finds = "Two files of a Unity project with one GUID, as a copy that is made outside the editor has. "
              "For a Godot UID it is a warning.",
     .harm = "The editor keeps it for one of the files, and what referred to the other then gets the wrong one.",
     .fix = "Delete the copy's `.meta` file, open the project in Unity, and commit the new one."},
    check);

}  // namespace bakewell::guid_duplicate
