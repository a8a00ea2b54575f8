#include "validators/bakes/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule("bake-stale",
                "A published road, route, placement or bake, or a stamped bake, whose ground has changed since.",
                "It floats over the new ground, or is buried in it.", "Run `bakewell build`.");

}  // namespace

Findings report_stale(const Subject& subject, const std::string& cause, std::optional<Vec2> at, bool stamped) {
  return {rule.found(
      subject, fmt::format("It is out of date: {}.", cause), at,
      stamped ? fmt::format("Bake it again in its editor, then run `bakewell stamp {}`.", subject.asset) : "")};
}

}  // namespace bakewell
