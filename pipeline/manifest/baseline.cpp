#include "manifest/baseline.h"

#include <fmt/format.h>
#include <algorithm>

#include "core/encoding.h"
#include "core/groups.h"
#include "core/paths.h"

namespace bakewell {
namespace {

// A fault that is farther from where it was is another one.
constexpr double farthest_drift_m = 50;

/// It outlives a change of figures, lines, wording or folders.
std::string key_of(const BaselineEntry& entry, const std::string& subject) {
  if (entry.is_vague) return entry.rule + " " + subject;
  Names leaves;
  for (const std::string& name : entry.names) leaves.push_back(file_name_of(name));
  std::sort(leaves.begin(), leaves.end());
  return entry.rule + "\n" + subject + "\n" + joined(leaves, "\n");
}

std::string subject_of_file(const std::string& asset, const std::string& path) {
  return split(asset, '/').front() + ":" + path;
}

bool has_names_of(const BaselineEntry& entry, const BaselineEntry& seen) {
  if (entry.is_vague) {
    const Names words = split(entry.asset.substr(seen.asset.size()), ' ');
    const auto is_among_words = [&](const std::string& name) {
      const Names own = split(name, ' ');
      return std::find_first_of(own.begin(), own.end(), words.begin() + 1, words.end()) != own.end();
    };
    return words.size() == 1 || seen.names.empty() || std::any_of(seen.names.begin(), seen.names.end(), is_among_words);
  }
  return std::all_of(seen.names.begin(), seen.names.end(), [&](const std::string& name) {
    return std::binary_search(entry.names.begin(), entry.names.end(), name) ||
           std::binary_search(entry.names.begin(), entry.names.end(), "*/" + file_name_of(name));
  });
}

/// Empty if no figure has grown.
std::string growth_of(const BaselineEntry& entry, const BaselineEntry& seen) {
  Names grown;
  for (const auto& [what, figure] : seen.figures) {
    if (const auto most = entry.figures.find(what); most != entry.figures.end() && figure > most->second)
      grown.push_back(fmt::format("{} from {} to {}", what, most->second, figure));
  }
  return listed(grown);
}

double drift_m(const BaselineEntry& entry, const BaselineEntry& seen) {
  return entry.at && seen.at ? distance(*entry.at, *seen.at) : 0;
}

bool is_same_fault(const BaselineClaim& claim, const BaselineEntry& seen) {
  const BaselineEntry& entry = claim.entry;
  return !claim.is_spent && (entry.evidence.empty() || entry.evidence == seen.evidence) &&
         drift_m(entry, seen) <= farthest_drift_m;
}

}  // namespace

Names groups_of(const BaselineClaim& claim) {
  // Only the first word, as a vague entry may have more after its asset.
  Names groups{split(claim.entry.asset, ' ').front()};
  if (!claim.new_asset.empty()) groups.push_back(split(claim.new_asset, ' ').front());
  if (!claim.new_source.empty()) groups.push_back(subject_of_file(claim.entry.asset, claim.new_source));
  sort_unique(groups);
  return groups;
}

std::pair<std::string, std::string> groups_of(const Finding& finding, const std::string& own_file) {
  const std::string asset = path_to_utf8(finding.subject.asset.text());
  return {split(asset, ' ').front(), subject_of_file(asset, own_file)};
}

Baseline::Baseline(std::vector<BaselineClaim> claims) : claims_(std::move(claims)) {
  for (size_t number = 0; number < claims_.size(); ++number) {
    BaselineClaim& claim = claims_[number];
    BaselineEntry& entry = claim.entry;
    sort_unique(entry.names);
    by_key_.emplace(key_of(entry, entry.asset), number);
    if (!claim.new_asset.empty()) by_key_.emplace(key_of(entry, claim.new_asset), number);
    if (!claim.new_source.empty())
      by_key_.emplace(key_of(entry, subject_of_file(entry.asset, claim.new_source)), number);
  }
}

std::vector<size_t> Baseline::claims_like(const BaselineEntry& seen, const std::string& own_file) const {
  std::vector<size_t> numbers;
  const auto add_from = [&](const std::string& first_key, const std::string& last_key) {
    for (auto item = by_key_.lower_bound(first_key); item != by_key_.end() && item->first <= last_key; ++item) {
      const BaselineClaim& claim = claims_[item->second];
      const bool is_other_file =
          claim.is_move_in_doubt && claim.entry.asset != seen.asset && claim.entry.figures != seen.figures;
      if (claim.use != BaselineClaim::Use::taken && !is_other_file && has_names_of(claim.entry, seen))
        numbers.push_back(item->second);
    }
  };
  for (const std::string& subject : {seen.asset, subject_of_file(seen.asset, own_file)})
    add_from(key_of(seen, subject), key_of(seen, subject));
  // Vague entries, with any words after the asset.
  const std::string start = seen.rule + " " + seen.asset;
  add_from(start, start + " \xFF");
  return numbers;
}

bool Baseline::take(Finding& finding, const std::string& own_file) {
  last_used_.reset();
  if (claims_.empty()) return false;
  const BaselineEntry seen = BaselineEntry::of(finding);
  const std::vector<size_t> numbers = claims_like(seen, own_file);
  if (numbers.empty()) return false;

  // The nearest and then the mildest that fits, so that the others are left for the findings that need them.
  const auto rank = [&](size_t number) {
    const BaselineClaim& claim = claims_[number];
    return std::tuple(!is_same_fault(claim, seen), !growth_of(claim.entry, seen).empty(), drift_m(claim.entry, seen),
                      claim.entry.figures);
  };
  BaselineClaim& claim =
      claims_[*std::min_element(numbers.begin(), numbers.end(), [&](size_t a, size_t b) { return rank(a) < rank(b); })];
  if (!is_same_fault(claim, seen)) {
    finding.message += claim.is_spent ? " The baseline accepted it once, but it was mended and has come back. "
                                        "`bakewell baseline` accepts it again."
                                      : " The baseline accepts an earlier fault of this kind, and not this one.";
    if (claim.is_spent) {
      claim.use = BaselineClaim::Use::returned;
      last_used_ = &claim - claims_.data();
    }
    return false;
  }
  last_used_ = &claim - claims_.data();
  if (const std::string growth = growth_of(claim.entry, seen); !growth.empty()) {
    finding.message += " It is worse than the baseline accepts: " + growth + ".";
    claim.use = BaselineClaim::Use::outgrown;
    return false;
  }
  claim.use = BaselineClaim::Use::taken;
  claim.entry.evidence = seen.evidence;
  return true;
}

}  // namespace bakewell
