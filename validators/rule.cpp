#include "validators/rule.h"

namespace bakewell {
namespace {

std::map<std::string, const Rule*>& registry() {
  static std::map<std::string, const Rule*> rules;
  return rules;
}

// The manifest's readers make these findings themselves.
const Rule manifest_invalid("manifest-invalid", "A mistake in pipeline.yaml, a manifest or a rules file.",
                            "What was meant cannot be known, so nothing is built.",
                            "Mend the line that the finding names.");

}  // namespace

Rule::Rule(const char* rule_id, const char* what_it_finds, const char* why_it_hurts, const char* usual_fix) noexcept
    : id(rule_id), finds(what_it_finds), harm(why_it_hurts), fix(usual_fix) {
  registry()[id] = this;
}

Finding Rule::found(const Subject& subject, std::string message, std::optional<Vec2> at, std::string better_fix) const {
  return {id, subject, std::move(message), better_fix.empty() ? fix : std::move(better_fix), at};
}

const std::map<std::string, const Rule*>& all_rules() { return registry(); }

}  // namespace bakewell
