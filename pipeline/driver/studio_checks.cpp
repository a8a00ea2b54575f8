#include "driver/studio_checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <optional>
#include <span>

#include "assets/files_in_use.h"
#include "core/encoding.h"
#include "core/groups.h"
#include "driver/asset_facts.h"
#include "driver/check_answer.h"
#include "os/files.h"
#include "os/run_program.h"

namespace bakewell {
namespace {

constexpr StepKind check_step{"check", 1, true};
constexpr size_t assets_a_batch = 500;
constexpr size_t error_bytes_shown = 1500;

struct Question {
  const Asset* asset = nullptr;
  std::string facts;
  Hash settings;
  std::optional<CheckFindings> answer;
};

using Batch = std::span<Question* const>;

Severity severity_of(const Rules& rules, const std::string& check) {
  return rules.severities.contains(check) ? rules.severities.at(check) : rules.checks.at(check).severity;
}

/// One check, in one run.
class CheckRun {
 public:
  CheckRun(Build& build, const std::string& id, const StudioCheck& check) : build_(build), id_(id), check_(check) {}

  void judge(const std::vector<const Asset*>& assets) {
    std::vector<Question> questions(assets.size());
    const std::optional<std::string> lost_input = read_inputs();
    const Hash program = hash_values(id_, check_.run, inputs_);
    in_parallel(assets.size(), [&](size_t i) {
      Question& question = questions[i] = {assets[i], facts_text(build_, *assets[i])};
      question.settings = hash_values(program, question.facts);
      if (!lost_input)
        question.answer = build_.engine.find<CheckFindings>(assets[i]->subject.asset, check_step, question.settings);
    });
    std::vector<Question*> open;
    for (Question& question : questions) {
      if (!question.answer) open.push_back(&question);
    }
    if (lost_input) {
      note_failure(open, {.cause = fmt::format("its input '{}' is missing or cannot be read", *lost_input)});
    } else if (build_.goal != Goal::dry_run) {
      ask_in_batches(open);
    }
    for (const Question& question : questions) report(question);
    for (auto& [cause, failure] : failures_) {
      sort_unique(failure.unchecked);
      build_.verdict.judge({AssetId::from_text("check/" + id_), check_.where}, failure);
    }
  }

 private:
  struct Mishap {
    std::string cause;
    std::string output;
    bool may_be_of_one_asset = false;
  };

  /// Returns a pattern that gives no readable file, if there is one.
  std::optional<std::string> read_inputs() {
    for (const std::string& pattern : input_patterns(build_.project, check_)) {
      Names files = files_of_pattern(build_.project.root, pattern);
      // Python writes these as it runs.
      std::erase_if(files, [](const std::string& path) { return glob_matches("**/__pycache__/*", path); });
      if (files.empty()) return pattern;
      for (const std::string& path : files) {
        inputs_.push_back({file_read(path), build_.engine.file_hashes().of_source(path)});
        if (inputs_.back().hash == Hash{} || inputs_.back().hash == FileHashes::unreadable()) return path;
      }
    }
    return std::nullopt;
  }

  void ask_in_batches(Batch open) {
    run_each("Running " + id_, build_.progress, (open.size() + assets_a_batch - 1) / assets_a_batch,
             [&](size_t number) {
               const Batch rest = open.subspan(number * assets_a_batch);
               const Batch batch = rest.first(std::min(rest.size(), assets_a_batch));
               if (const auto mishap = ask(batch)) narrow_down(batch, *mishap);
             });
  }

  std::optional<Mishap> ask(Batch batch) {
    Names facts;
    AssetIds ids;
    for (const Question* question : batch) {
      facts.push_back(question->facts);
      ids.push_back(AssetId::from_text(mend_utf8(question->asset->subject.asset.text())));
    }
    const std::string document = facts_document(facts);
    const ProgramResult result =
        run_program(check_.run, build_.project.root, check_.timeout_s.value_or(build_.project.rules.check_limit_s),
                    {.withheld = "BAKEWELL_CACHE", .input = document});
    const std::string errors =
        mend_utf8(trimmed(std::string_view(result.errors)
                              .substr(result.errors.size() - std::min(result.errors.size(), error_bytes_shown))));
    if (!result.failure.empty())
      return Mishap{check_.run.front() + " " + result.failure, errors, !result.ran_out_of_time};
    try {
      const auto answers = read_check_answer(result.output, ids);
      for (size_t i = 0; i < batch.size(); ++i) keep(*batch[i], answers.at(ids[i]));
      return std::nullopt;
    } catch (const FormatError& error) {
      return Mishap{check_.run.front() + " " + error.what(), errors};
    }
  }

  /// Halves a batch for as long as only one half fails, so that one odd asset costs the others nothing.
  void narrow_down(Batch batch, const Mishap& mishap) {
    if (batch.size() == 1 || !mishap.may_be_of_one_asset) return note_failure(batch, mishap);
    const Batch first = batch.first(batch.size() / 2);
    const Batch second = batch.subspan(first.size());
    const auto of_first = ask(first);
    const auto of_second = ask(second);
    if (of_first && of_second) return note_failure(batch, mishap);
    if (of_first) narrow_down(first, *of_first);
    if (of_second) narrow_down(second, *of_second);
  }

  void keep(Question& question, const CheckFindings& answer) {
    question.answer = answer;
    build_.engine.run(question.asset->subject.asset, check_step, question.settings, [&](StepContext& step) {
      // An input that was saved while it ran may or may not have been read.
      const auto has_moved = [&](const Read& read) { return build_.engine.current_hash(read.id) != read.hash; };
      if (std::any_of(inputs_.begin(), inputs_.end(), has_moved)) step.mark_failed();
      return answer;
    });
  }

  void note_failure(Batch batch, const Mishap& mishap) {
    const bool is_gate = severity_of(build_.project.rules, id_) == Severity::error;
    const std::lock_guard lock(mutex_);
    CheckFailure& failure =
        failures_.try_emplace(mishap.cause, CheckFailure{id_, mishap.cause, mishap.output}).first->second;
    for (const Question* question : batch) {
      const AssetId& asset = question->asset->subject.asset;
      failure.unchecked.push_back(asset);
      build_.engine.note_failure(asset, check_step);
      if (is_gate) build_.verdict.reject(asset);
    }
  }

  void report(const Question& question) {
    if (!question.answer) return build_.verdict.note_idle(id_);
    for (const auto& [message, fix, figure] : *question.answer) {
      Finding finding{
          .rule = id_,
          .subject = question.asset->subject,
          .message = message,
          .fix = fix.empty() ? fmt::format("See the check at {}:{}.", check_.where.file, check_.where.line) : fix,
          .severity = check_.severity,
          .harm = check_.why};
      if (figure) finding.measuring("figure", *figure);
      // A baseline knows it by its words, whatever numbers they hold.
      std::string words = message;
      std::erase_if(words, [](char letter) { return letter >= '0' && letter <= '9'; });
      build_.verdict.add(finding.naming({words}));
    }
  }

  Build& build_;
  const std::string& id_;
  const StudioCheck& check_;
  std::vector<Read> inputs_;
  std::mutex mutex_;
  std::map<std::string, CheckFailure> failures_;  ///< By cause.
};

}  // namespace

void run_studio_checks(Build& build, const Wanted& wanted) {
  const Rules& rules = build.project.rules;
  for (const auto& [id, check] : rules.checks) {
    if (!build.runs_programs || severity_of(rules, id) == Severity::off) {
      build.verdict.note_idle(id);
      continue;
    }
    std::vector<const Asset*> assets;
    for (const auto& [asset_id, asset] : build.assets()) {
      if (has_facts(asset) && wanted(asset_id) && is_among(check.patterns, asset_id)) assets.push_back(&asset);
    }
    if (!assets.empty()) CheckRun(build, id, check).judge(assets);
  }
}

}  // namespace bakewell
