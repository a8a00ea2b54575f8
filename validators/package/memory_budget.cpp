#include <fmt/format.h>

#include <algorithm>

#include "assets/memory_cost.h"
#include "core/groups.h"
#include "core/paths.h"
#include "diagnostics/rule.h"

namespace bakewell::memory_budget {

constexpr ConventionKey most_memory{
    .key = "memory",
    .form = ConventionKey::Form::size,
    .example = "900M",
    .meaning = "the most memory that a map or another file of a game may take, with all that it loads"};

constexpr size_t parts_named = 3;

void check(const MemoryCost& cost, RuleContext& context) {
  const auto budget = context.convention(most_memory, cost.class_name);
  if (!budget) return;
  const auto most_bytes = static_cast<int64_t>(budget->numbers[0]);
  if (cost.bytes <= most_bytes) return;
  Names largest;
  Names files;
  for (const MemoryPart& part : cost.parts) {
    if (largest.size() < parts_named)
      largest.push_back(fmt::format("{} ({})", part.file, size_text(part.weight.bytes)));
    files.push_back(part.file);
  }
  sort_unique(files);
  const std::string message =
      fmt::format("With all that it loads it takes about {}, which is {} over the budget of {}. The most goes on {}.",
                  size_text(cost.bytes), size_text(cost.bytes - most_bytes), size_text(most_bytes), listed(largest));
  Finding& finding = context.report_breach(*budget, message);
  finding.measuring("megabytes", round_to(static_cast<double>(cost.bytes) / (1 << 20), 10));
  finding.contributors = std::move(files);
}

/// A file's import settings are in the file beside it.
bool concerns_file(const Finding& finding, const std::string& file) {
  const auto& files = finding.contributors;
  return std::binary_search(files.begin(), files.end(), file) ||
         std::binary_search(files.begin(), files.end(), without_extension(file));
}

const Rule rule({.id = "memory-budget",
                 .severity = Severity::error,
                 .finds = "A map or another file of a game that takes more memory, with all that it loads, than a "
                          "convention allows. It is an estimate, from the engine's import settings.",
                 .harm = "The game loads slowly, blurs its textures, or runs out of memory on the smallest machine.",
                 .fix = "Run `bakewell cost` on it. Lower the largest textures' size or compress them in the engine, "
                        "or load some of it later through a soft reference.",
                 .conventions = {most_memory},
                 .concerns_file = concerns_file},
                check);

}  // namespace bakewell::memory_budget
