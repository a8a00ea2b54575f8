#include "manifest/section.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "core/encoding.h"
#include "core/limits.h"
#include "core/paths.h"
#include "manifest/mistake.h"

namespace bakewell {

std::vector<size_t> order_by_name(const std::vector<const Subject*>& subjects) {
  std::vector<size_t> order(subjects.size());
  std::iota(order.begin(), order.end(), 0);
  const auto by_name = [&](size_t a, size_t b) { return subjects[a]->asset < subjects[b]->asset; };
  if (!std::is_sorted(order.begin(), order.end(), by_name)) std::stable_sort(order.begin(), order.end(), by_name);
  return order;
}

void check_names(const std::vector<const Subject*>& subjects, Findings& mistakes) {
  std::unordered_map<std::string, const Subject*> seen(subjects.size());
  for (const Subject* subject : subjects) {
    const std::string name = subject->asset.name();
    if (const auto fault = name_fault(name, most_name_bytes)) {
      mistakes.push_back(manifest_mistake(
          *subject, fmt::format("'{}' cannot be a name, as it becomes a file's: {}.", name, *fault), "Rename it."));
    }
    const auto [entry, added] = seen.emplace(folded_case(name), subject);
    if (added) continue;
    const Subject& first = *entry->second;
    const char* remark = first.asset == subject->asset ? "" : ", and Windows does not tell the two spellings apart";
    mistakes.push_back(manifest_mistake(*subject,
                                        fmt::format("{} is already declared at {}:{}{}.", first.asset.text(),
                                                    first.where.file, first.where.line, remark),
                                        "Rename or remove one of them."));
  }
}

void report_unknown_name(IdKind kind, const std::string& name, const Names& known, const Subject& referrer,
                         Findings& mistakes) {
  mistakes.push_back(
      manifest_mistake(referrer, fmt::format("There is no {} '{}'.{}", kind.word(), name, did_you_mean(name, known)),
                       "Correct the name, or declare it in a manifest."));
}

std::string bare_name(IdKind kind, const std::string& text) {
  const AssetId id = AssetId::from_text(text);
  return id.is(kind) ? id.name() : text;
}

}  // namespace bakewell
