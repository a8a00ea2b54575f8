#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/package/facts.h"

namespace bakewell::source_unreadable {

void check(const SourceFault& fault, RuleContext& context) {
  if (fault.kind != SourceFault::Kind::unreadable) return;
  context.report(fmt::format("{} cannot be used: {}.", fault.path, fault.detail)).naming({fault.path}).stopping_build();
}

const char* fix_for(PackageFault::Kind kind) {
  switch (kind) {
    case PackageFault::Kind::cooked:
      return "Check the Content folder that the editor saves to, and keep cooked files out of it.";
    case PackageFault::Kind::too_new:
      return "Use a newer Bakewell. Until there is one, waive this rule for those packages.";
    case PackageFault::Kind::too_old:
      return "Save it again in the editor, or run the editor's ResavePackages commandlet.";
    case PackageFault::Kind::in_part:
      return "If the editor opens it, save it again. If not, restore it from version control.";
    default:
      return "Restore it from version control. A package cannot be merged or have its line ends changed.";
  }
}

void check_package(const UnreadPackage& unread, RuleContext& context) {
  const auto& [kind, detail] = unread.fault;
  const char* extent = kind == PackageFault::Kind::in_part ? "is checked only in part" : "is not checked";
  Finding& finding = context.report(fmt::format("{} {}: {}.", unread.path, extent, detail), {}, fix_for(kind));
  finding.naming({unread.path});
  // The editor most likely opens these, and a sound project may hold many.
  if (kind == PackageFault::Kind::too_old || kind == PackageFault::Kind::in_part) finding.severity = Severity::warning;
  finding.harm = "Any fault in it goes unseen.";
}

const Rule rule({.id = "source-unreadable",
                 .severity = Severity::error,
                 .finds = "A source that is empty, damaged, or in a form that Bakewell does not read. For an Unreal "
                          "package that is too old, or is read only in part, it is a warning.",
                 .harm = "Its asset cannot be built, and a guess might be wrong without a word.",
                 .fix = "Mend what the message names, or export the file again."},
                check, check_package);

}  // namespace bakewell::source_unreadable
