#include <fmt/format.h>

#include "validators/output/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule("export-unfit", "A landscape that does not fit one of its exports.",
                "The engine would get clipped heights, or a file that it cannot open.",
                "Change the export's keys as the message says.");

}  // namespace

Findings report_unfit_export(const Subject& subject, const std::string& cause) {
  return {rule.found(subject, fmt::format("It cannot be written, as {}.", cause))};
}

}  // namespace bakewell
