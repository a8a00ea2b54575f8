#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/package/facts.h"

namespace bakewell::meta_missing {

void check(const MissingMeta& meta, RuleContext& context) {
  Finding& finding = context.report(fmt::format("There is no {}.meta beside it.", meta.path));
  if (!meta.is_folder) return;
  finding.severity = Severity::warning;
  finding.harm = "Each machine makes another, and they clash when two people commit theirs.";
}

const Rule rule({.id = "meta-missing",
                 .severity = Severity::error,
                 .finds = "A file of a Unity project that has no `.meta` file. For a folder it is a warning.",
                 .harm = "Each machine gives it another GUID and the default import settings, so what refers to it on "
                         "one machine finds nothing on the rest.",
                 .fix = "If it was moved or renamed, move its `.meta` file with it. If it is new, open the project in "
                        "Unity, and commit the `.meta` file that appears.",
                 .topic = RuleEntry::Topic::absent_file},
                check);

}  // namespace bakewell::meta_missing
