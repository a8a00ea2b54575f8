#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/finding.h"
#include "core/json_fwd.h"
#include "core/text.h"
#include "engine/engine.h"

namespace bakewell {

/// What `build`, `check` or `status` has to say.
struct Outcome {
  struct OutOfDate {
    AssetId asset;
    Names reasons;
  };

  Findings findings;
  std::vector<StepRecord> steps;
  size_t fresh_steps = 0;  ///< Beside any among `steps`.
  std::vector<OutOfDate> out_of_date;
  Names news;  ///< What this run changed. They are reported as the first remarks.
  Names remarks;
  std::map<std::pair<std::string, int>, std::string> source_lines;  ///< By file and line.
  std::string repository_prefix;                                    ///< The project's folder, from its repository's.

  /// Those that a filter keeps from being listed. They still count.
  std::optional<Findings> hidden;
  Findings accepted;  ///< What the baseline and the waivers hide, if that was asked for.

  size_t count(Severity severity) const;
  size_t count(StepResult result) const;
  size_t characters_affected() const;
};

const char* result_name(StepResult result);

/// Its asset, with the file that that is made from unless the finding names it anyway.
std::string subject_text(const Finding& finding);

/// Such as "Accepted by the baseline".
std::string acceptance_text(const Finding& finding);

Json finding_json(const Finding& finding);
std::string outcome_json(const Outcome& outcome);
/// With `list_steps`, each step that is pending too.
std::string outcome_text(const Outcome& outcome, bool colour, bool list_steps);

}  // namespace bakewell
