#include "driver/studio_checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <optional>
#include <span>

#include "assets/files_in_use.h"
#include "assets/program_reads.h"
#include "core/encoding.h"
#include "core/groups.h"
#include "core/paths.h"
#include "driver/asset_facts.h"
#include "driver/check_answer.h"
#include "os/files.h"
#include "os/run_program.h"

namespace bakewell {
namespace {

/// Its arguments are the hash of a `CheckProgram`, and one asset's facts.
constexpr BatchStep<CheckFindings, Hash, std::string> check_step{{"check", 2, true}};
constexpr size_t assets_a_batch = 500;
constexpr size_t error_bytes_shown = 1500;

/// All that is known of a check before it runs.
struct CheckProgram {
  std::string id;
  Names command;
  bool is_traced = true;
  std::vector<Read> inputs;
};

struct Question {
  const Asset* asset = nullptr;
  Hash sources;  ///< As they were before its facts were written.
  std::string facts;
  std::optional<CheckFindings> answer;
  std::vector<Read> reads;  ///< Of the step that gave the answer.
};

using Batch = std::span<Question* const>;

Severity severity_of(const Rules& rules, const std::string& check) {
  return rules.severities.contains(check) ? rules.severities.at(check) : rules.checks.at(check).severity;
}

std::string seen_key(const std::string& check) { return "seen by check " + check; }

/// One check, in one run.
class CheckRun {
 public:
  CheckRun(Build& build, const std::string& id, const StudioCheck& check)
      : build_(build), id_(id), check_(check), program_{id, check.run, check.is_traced} {}

  /// `are_all` if they are all the assets that the check is for.
  void judge(const std::vector<const Asset*>& assets, bool are_all) {
    std::vector<Question> questions(assets.size());
    const std::optional<std::string> lost_input = read_inputs();
    program_hash_ = hash_values(program_);
    in_parallel(assets.size(), [&](size_t i) {
      Question& question = questions[i] = {assets[i], hash_of_sources(*assets[i]), facts_text(build_, *assets[i])};
      if (lost_input) return;
      if (auto found = build_.engine.find(assets[i]->subject.asset, check_step, program_hash_, question.facts)) {
        question.answer = std::move(found->value);
        question.reads = std::move(found->reads);
      }
    });
    std::vector<Question*> open;
    for (Question& question : questions) {
      if (!question.answer) open.push_back(&question);
    }
    if (!build_.runs_programs) {
      for (const Question* question : is_gate() ? open : std::vector<Question*>{})
        build_.verdict.hold(question->asset->subject.asset);
    } else if (lost_input) {
      note_failure(open, {.cause = fmt::format("its input '{}' is missing or cannot be read", *lost_input)});
    } else if (build_.goal != Goal::dry_run) {
      ask_in_batches(open);
    }
    for (const Question& question : questions) report(question);
    note_what_it_saw(questions, are_all);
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

  Hash hash_of_sources(const Asset& asset) const {
    std::vector<Hash> hashes;
    hashes.reserve(asset.sources.size());
    for (const std::string& path : asset.sources) hashes.push_back(build_.engine.file_hashes().of_source(path));
    return hash_values(hashes);
  }

  bool is_gate() const { return severity_of(build_.project.rules, id_) == Severity::error; }

  /// What earlier runs saw is kept until every asset has an answer again.
  void note_what_it_saw(const std::vector<Question>& questions, bool are_all) {
    std::vector<Read> lists;
    for (const Question& question : questions) append(lists, question.reads);
    sort_unique(lists);
    std::set<std::string>& paths = build_.seen_by_checks[id_];
    const std::set<std::string> earlier = paths;
    const auto has_answer = [](const Question& question) { return question.answer.has_value(); };
    if (are_all && std::all_of(questions.begin(), questions.end(), has_answer)) paths.clear();
    for (const Read& read : program_reads_behind(build_, lists)) paths.insert(read.id.name());
    if (paths != earlier) build_.engine.state().set(seen_key(id_), to_bytes(Names(paths.begin(), paths.end())));
  }

  /// Returns a pattern that gives no readable file, if there is one.
  std::optional<std::string> read_inputs() {
    for (const std::string& pattern : input_patterns(build_.project, check_)) {
      Names files = files_of_pattern(build_.project.root, pattern);
      // Python writes these as it runs.
      std::erase_if(files, [](const std::string& path) { return glob_matches("**/__pycache__/*", path); });
      if (files.empty()) return pattern;
      for (const std::string& path : files) {
        const Hash hash = build_.engine.file_hashes().of_source(path);
        if (hash == Hash{} || hash == FileHashes::unreadable()) return path;
        program_.inputs.push_back({file_read(path), hash});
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
      ids.push_back(AssetId::from_text(path_to_utf8(question->asset->subject.asset.text())));
    }
    const std::string document = facts_document(facts);
    ProgramRun run =
        run_project_program(build_, {program_.command, check_.timeout_s.value_or(build_.project.rules.check_limit_s),
                                     document, program_.is_traced});
    const ProgramResult& result = run.result;
    const size_t bytes_shown = std::min(result.errors.size(), error_bytes_shown);
    const std::string errors(trimmed(std::string_view(result.errors).substr(result.errors.size() - bytes_shown)));
    if (!result.failure.empty())
      return Mishap{check_.run.front() + " " + result.failure, errors, !result.ran_out_of_time};
    try {
      const auto answers = read_check_answer(result.output, ids);
      leave_out_own_sources(batch, run);
      // A file that was saved while it ran may or may not have been read.
      const auto has_moved = [&](const Read& read) { return build_.engine.current_hash(read.id) != read.hash; };
      if (std::any_of(program_.inputs.begin(), program_.inputs.end(), has_moved)) run.can_be_cached = false;
      const Provenance provenance = provenance_of(build_.engine.blobs(), run);
      for (size_t i = 0; i < batch.size(); ++i) keep(*batch[i], answers.at(ids[i]), provenance);
      return std::nullopt;
    } catch (const FormatError& error) {
      return Mishap{check_.run.front() + " " + error.what(), errors};
    }
  }

  /// A program that goes through its assets' files reads each for that asset's answer, whose facts hold its hash
  /// already. A file that it treats otherwise, as it would a palette or a reference, stays a read of every answer.
  static void leave_out_own_sources(Batch batch, ProgramRun& run) {
    std::map<std::string, Names> visited_by_ending;
    for (const Question* question : batch) {
      for (const std::string& path : question->asset->sources) {
        if (run.visits.contains(path)) visited_by_ending[extension_of(path)].push_back(path);
      }
    }
    std::set<std::string> own;
    for (const auto& [ending, paths] : visited_by_ending) {
      if (2 * paths.size() <= batch.size()) continue;
      size_t usual_count = run.visits[paths.front()].count;
      for (const std::string& path : paths) usual_count = std::min(usual_count, run.visits[path].count);
      for (size_t i = 0; i < paths.size(); ++i) {
        const bool is_in_turn = i == 0 || run.visits[paths[i]].turn >= run.visits[paths[i - 1]].turn;
        if (is_in_turn && run.visits[paths[i]].count == usual_count) own.insert(paths[i]);
      }
    }
    std::erase_if(run.reads, [&](const Read& read) { return own.contains(read.id.name()); });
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

  void keep(Question& question, const CheckFindings& answer, Provenance provenance) {
    if (hash_of_sources(*question.asset) != question.sources) provenance.can_be_cached = false;
    build_.engine.record(question.asset->subject.asset, check_step, answer, provenance, program_hash_, question.facts);
    question.answer = answer;
    question.reads = std::move(provenance.reads);
  }

  void note_failure(Batch batch, const Mishap& mishap) {
    const std::lock_guard lock(mutex_);
    CheckFailure& failure =
        failures_.try_emplace(mishap.cause, CheckFailure{id_, mishap.cause, mishap.output}).first->second;
    for (const Question* question : batch) {
      const AssetId& asset = question->asset->subject.asset;
      failure.unchecked.push_back(asset);
      build_.engine.note_failure(asset, check_step);
      if (is_gate()) build_.verdict.reject(asset);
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
  CheckProgram program_;
  Hash program_hash_;
  std::mutex mutex_;
  std::map<std::string, CheckFailure> failures_;  ///< By cause.
};

}  // namespace

void run_studio_checks(Build& build, const Wanted& wanted) {
  const Rules& rules = build.project.rules;
  for (const auto& [id, check] : rules.checks) {
    if (severity_of(rules, id) == Severity::off) {
      build.verdict.note_idle(id);
      continue;
    }
    std::vector<const Asset*> assets;
    bool are_all = build.has_all_declared;
    for (const auto& [asset_id, asset] : build.assets()) {
      if (!has_facts(asset) || !is_among(check.patterns, asset_id)) continue;
      are_all = are_all && wanted(asset_id);
      if (wanted(asset_id)) assets.push_back(&asset);
    }
    if (!assets.empty()) CheckRun(build, id, check).judge(assets, are_all);
  }
}

void recall_what_checks_saw(Build& build) {
  for (const auto& [id, check] : build.project.rules.checks) {
    const auto bytes = build.engine.state().get(seen_key(id));
    for (std::string& path : bytes ? from_bytes<Names>(*bytes) : Names{})
      build.seen_by_checks[id].insert(std::move(path));
  }
}

bool has_a_check_seen_any(const Build& build, const Names& files) {
  return std::any_of(build.seen_by_checks.begin(), build.seen_by_checks.end(), [&](const auto& check) {
    return std::any_of(files.begin(), files.end(),
                       [&](const std::string& file) { return check.second.contains(file); });
  });
}

}  // namespace bakewell
