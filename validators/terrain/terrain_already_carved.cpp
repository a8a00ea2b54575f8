#include <fmt/format.h>

#include "validators/rule.h"
#include "validators/terrain/rules.h"

namespace bakewell {
namespace {

const Rule rule("terrain-already-carved", "Source terrain that matches Bakewell's own carve under a road.",
                "Roads are fitted to their own cuttings, and sink a little deeper each time round.",
                "Restore the uncarved terrain. In an editor, keep the carve on an edit layer of its own, and hide that "
                "when you export.");

}  // namespace

Findings report_carved_source(const Subject& subject, const std::string& path) {
  return {rule.found(subject, fmt::format("{} already has roads carved into it.", path))};
}

}  // namespace bakewell
