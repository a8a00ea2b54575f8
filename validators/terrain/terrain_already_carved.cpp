#include "validators/rule.h"
#include "validators/terrain/rules.h"

namespace bakewell {
namespace {

const Rule rule("terrain-already-carved", "A source tile that is one of Bakewell's own carved tiles.",
                "Roads are fitted to their own cuttings, and sink a little deeper each time round.",
                "Restore the uncarved tile from version control.");

}  // namespace

Findings report_carved_source(const Subject& subject, const std::string& path) {
  return {rule.found(subject, fmt::format("{} already has roads carved into it.", path))};
}

}  // namespace bakewell
