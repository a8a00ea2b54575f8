#include <fmt/format.h>

#include "validators/output/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule("verify-differs",
                "A step or a published file that `bakewell verify` computed again, and got other bytes for.",
                "What the game gets depends on which machine built it, or when.",
                "If it is a bake's own program, take any date, random seed or undeclared input out of it. Otherwise "
                "delete .bakewell/ and any shared cache, and build again.");

}  // namespace

Finding report_step_differs(const Subject& subject, const std::string& step) {
  return rule.found(subject,
                    fmt::format("Its step '{}' gives another result than the cached one, from the same inputs.", step));
}

Finding report_output_differs(const Subject& subject, const std::string& path, bool is_there) {
  return rule.found(
      subject, fmt::format("{} {}.", path, is_there ? "is not what the sources give" : "is not in the output folder"),
      {}, "Run `bakewell build`. If that does not mend it, look for a step that differs.");
}

}  // namespace bakewell
