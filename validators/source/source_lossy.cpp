#include <fmt/format.h>

#include <map>

#include "core/groups.h"
#include "core/loss.h"
#include "diagnostics/rule.h"

namespace bakewell::source_lossy {

constexpr size_t most_names_shown = 4;

void check(const Losses& losses, RuleContext& context) {
  if (losses.empty()) return;
  std::map<std::string, Names> names_by_kind;
  Names remedies;
  for (const Loss& loss : losses) {
    Names& names = names_by_kind[loss.what];
    if (!loss.name.empty()) names.push_back(loss.name);
    if (!contains(remedies, loss.remedy)) remedies.push_back(loss.remedy);
  }
  Names items;
  for (auto& [what, names] : names_by_kind) {
    sort_unique(names);
    const std::string count = names.size() > most_names_shown ? fmt::format("{} in all: ", names.size()) : "";
    items.push_back(names.empty() ? what : fmt::format("{} ({}{})", what, count, listed(names, most_names_shown)));
  }
  const std::string message = fmt::format("Its output lacks what its source has: {}.", joined(items, "; "));
  Finding& finding = context.report(message, {}, joined(remedies, " "));
  // So that a baseline which accepts these losses does not accept one more.
  for (const auto& [what, names] : names_by_kind)
    finding.naming({what}).measuring(what, static_cast<double>(std::max<size_t>(names.size(), 1)));
}

const Rule rule(
    {.id = "source-lossy",
     .severity = Severity::warning,
     .finds = "Anything in a model, clip or texture that is not in its output, unless the manifest chose to drop it. "
              "A feature that Bakewell does not know counts.",
     .harm = "The game does not show what the artist made, and nobody is told.",
     .fix = "The finding says how to keep each thing. Waive it where the loss is meant."},
    check);

}  // namespace bakewell::source_lossy
