#include "validators/bakes/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule("bake-failed", "A bake whose program could not start, failed, or ran out of time.",
                "The game is left without that bake.",
                "Mend what the program's output shows. If it only needs longer, give the bake a `timeout` in seconds.");

}  // namespace

Findings report_failed_bake(const Subject& subject, const std::string& cause, const std::string& output) {
  return {rule.found(subject,
                     fmt::format("It failed: {}.{}", cause, output.empty() ? "" : " Its output ends:\n" + output))};
}

}  // namespace bakewell
