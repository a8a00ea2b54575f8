#include "driver/studio_checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <optional>
#include <span>

#include "core/encoding.h"
#include "core/groups.h"
#include "driver/asset_facts.h"
#include "driver/check_answer.h"
#include "driver/shown_findings.h"
#include "os/files.h"
#include "os/run_program.h"
#include "programs/own_files.h"
#include "programs/program_reads.h"
#include "sources/files_in_use.h"

namespace bakewell {
namespace {

/// Its arguments are the hash of a `CheckProgram`, and one asset's facts.
constexpr BatchStep<CheckFindings, Hash, std::string> check_step{{"check", 3, true}};
constexpr size_t assets_a_batch = 500;
constexpr size_t error_bytes_shown = 1500;

/// All that is known of a check before it runs.
struct CheckProgram {
  std::string id;
  Names command;
  bool is_traced = true;
  std::vector<Read> inputs;
};

struct ReadProgram {
  CheckProgram program;
  Hash hash;
  std::optional<std::string> lost_input;  ///< A pattern that gives no readable file.
};

/// What one check is asked of one asset.
struct PosedQuestion {
  std::string check;
  Subject subject;
  Names sources;
  Hash hash_of_sources;  ///< As they were before its facts were written.
  std::string facts;
};

/// One that the cache cannot answer.
struct Question : PosedQuestion {
  std::optional<CheckFindings> answer;
  Provenance provenance;
};

/// By the check's id and the asset's.
constexpr Index<PosedQuestion> questions_index{"questions"};
constexpr UnitKind answer_unit{"answer"};
constexpr UnitKind checks_off_unit{"checks that are off"};

std::string key_of(const PosedQuestion& question) { return question.check + " " + question.subject.asset.text(); }

using Batch = std::span<Question* const>;

Severity severity_of(const Rules& rules, const std::string& check) {
  return rules.severities.contains(check) ? rules.severities.at(check) : rules.checks.at(check).severity;
}

bool is_gate(const Build& build, const std::string& check) {
  return severity_of(build.settings.rules, check) == Severity::error;
}

Hash hash_of_files(Build& build, const Names& paths) {
  std::vector<Hash> hashes;
  hashes.reserve(paths.size());
  for (const std::string& path : paths) hashes.push_back(build.engine.file_hashes().of_source(path));
  return hash_values(hashes);
}

ReadProgram read_program(Build& build, const std::string& id) {
  const StudioCheck& check = build.settings.rules.checks.at(id);
  CheckProgram program{id, check.run, check.is_traced};
  for (const std::string& pattern : input_patterns(build.settings, check)) {
    Names files = files_of_pattern(build.settings.root, pattern);
    // Python writes these as it runs.
    std::erase_if(files, [](const std::string& path) { return glob_matches("**/__pycache__/*", path); });
    if (files.empty()) return {.lost_input = pattern};
    for (const std::string& path : files) {
      const Hash hash = build.engine.file_hashes().of_source(path);
      if (hash == Hash{} || hash == FileHashes::unreadable()) return {.lost_input = path};
      program.inputs.push_back({file_read(path), hash});
    }
  }
  return {program, hash_values(program)};
}

const KeptUnit program_unit("check's program", read_program);

/// A check, and the paths that one run of its program read, listed or looked for.
constexpr Index<std::pair<std::string, Names>> seen_index{"seen by checks"};

/// Many answers share one run, so it is listed for as long as any of them asks for this.
bool list_seen_files(Build& build, const std::pair<std::string, Read>& check_and_run) {
  Names paths;
  for (const Read& read : program_reads_behind(build, {check_and_run.second})) paths.push_back(read.id.name());
  if (paths.empty()) distrust_looks();
  build.graph.put(seen_index, "", {check_and_run.first, paths});
  return true;
}

const KeptUnit seen_files_unit("files seen by a check", list_seen_files);

void note_seen_files(Build& build, const std::string& check, const std::vector<Read>& step_reads) {
  for (const Read& read : step_reads) {
    if (read.id.is(program_read)) build.get(seen_files_unit, {check, read});
  }
}

/// Puts one check's open questions to its program.
class Asker {
 public:
  Asker(Build& build, const std::string& id)
      : build_(build), id_(id), check_(build.settings.rules.checks.at(id)), read_(build.get(program_unit, id)) {}

  /// Returns why any were left with no answer.
  std::vector<CheckFailure> ask_all(Batch open) && {
    if (read_.lost_input) {
      note_failure(open, {.cause = fmt::format("its input '{}' is missing or cannot be read", *read_.lost_input)});
    } else {
      ask_in_batches(open);
    }
    std::vector<CheckFailure> failures;
    for (auto& [cause, failure] : failures_) {
      sort_unique(failure.unchecked);
      failures.push_back(std::move(failure));
    }
    return failures;
  }

 private:
  struct Mishap {
    std::string cause;
    std::string output;
    bool may_be_of_one_asset = false;
  };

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
    std::vector<Names> sources;
    for (const Question* question : batch) {
      sources.push_back(question->sources);
      facts.push_back(question->facts);
      ids.push_back(AssetId::from_text(path_to_utf8(question->subject.asset.text())));
    }
    const std::string document = facts_document(facts);
    ProgramRun run = run_project_program(
        build_, {read_.program.command, check_.timeout_s.value_or(build_.settings.rules.check_limit_s), document,
                 read_.program.is_traced});
    const ProgramResult& result = run.result;
    const size_t bytes_shown = std::min(result.errors.size(), error_bytes_shown);
    const std::string errors(trimmed(std::string_view(result.errors).substr(result.errors.size() - bytes_shown)));
    if (!result.failure.empty())
      return Mishap{check_.run.front() + " " + result.failure, errors, !result.ran_out_of_time};
    try {
      const auto answers = read_check_answer(result.output, ids);
      const std::set<std::string> own = files_gone_through(sources, run.visits);
      std::erase_if(run.reads, [&](const Read& read) { return own.contains(read.id.name()); });
      // A file that was saved while it ran may or may not have been read.
      const auto has_moved = [&](const Read& read) { return build_.engine.current_hash(read.id) != read.hash; };
      if (std::any_of(read_.program.inputs.begin(), read_.program.inputs.end(), has_moved)) run.can_be_cached = false;
      const Provenance provenance = provenance_of(build_.engine.blobs(), run);
      for (size_t i = 0; i < batch.size(); ++i) {
        batch[i]->answer = answers.at(ids[i]);
        batch[i]->provenance = provenance;
      }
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

  void note_failure(Batch batch, const Mishap& mishap) {
    const std::lock_guard lock(mutex_);
    CheckFailure& failure =
        failures_.try_emplace(mishap.cause, CheckFailure{id_, mishap.cause, mishap.output}).first->second;
    for (const Question* question : batch) failure.unchecked.push_back(question->subject.asset);
  }

  Build& build_;
  const std::string& id_;
  const StudioCheck& check_;
  const ReadProgram& read_;
  std::mutex mutex_;
  std::map<std::string, CheckFailure> failures_;  ///< By cause.
};

void report_answer(Build& build, const PosedQuestion& question, const CheckFindings& answer) {
  const StudioCheck& check = build.settings.rules.checks.at(question.check);
  for (const auto& [message, fix, figure] : answer) {
    Finding finding{
        .rule = question.check,
        .subject = question.subject,
        .message = message,
        .fix = fix.empty() ? fmt::format("See the check at {}:{}.", check.where.file, check.where.line) : fix,
        .severity = check.severity,
        .harm = check.why};
    if (figure) finding.measuring("figure", *figure);
    // A baseline knows it by its words, whatever numbers they hold.
    std::string words = message;
    std::erase_if(words, [](char letter) { return letter >= '0' && letter <= '9'; });
    build.diagnostics.add(finding.naming({words}));
  }
}

/// One pass over the stale questions. The unit of each runs once to look in the cache and, if that fails, once more
/// when the program has been asked.
class CheckPass {
 public:
  CheckPass(Build& build, const Wanted& wanted) : build_(build), wanted_(wanted) {}

  void run() && {
    build_.graph.update(answer_unit, [&](const std::string& key) { look_up(key); });
    std::vector<CheckFailure> failures;
    for (auto& [check, questions] : open_) append(failures, ask(check, questions));
    build_.graph.settle();
    if (failures.empty()) return;
    validate_for_this_run(build_, [&] {
      for (const CheckFailure& failure : failures)
        build_.diagnostics.validate(
            {AssetId::from_text("check/" + failure.check), build_.settings.rules.checks.at(failure.check).where},
            failure);
    });
  }

 private:
  void look_up(const std::string& key) {
    auto question = build_.graph.first(questions_index, key);
    if (!question || !wanted_(question->subject.asset)) return;
    const AssetId& asset = question->subject.asset;
    const ReadProgram& read = build_.get(program_unit, question->check);
    const auto found =
        read.lost_input ? std::nullopt : build_.engine.find(asset, check_step, read.hash, question->facts);
    if (found) return take_answer(*question, found->value, found->reads);
    note_seen_files(build_, question->check, build_.engine.last_reads(asset, check_step, read.hash, question->facts));
    // A trusted run may yet cache an answer.
    distrust_looks();
    build_.diagnostics.note_idle(question->check);
    if (!build_.runs_programs && is_gate(build_, question->check)) build_.diagnostics.hold(asset);
    if (!build_.runs_programs || (build_.goal == Goal::dry_run && !read.lost_input)) return;
    const std::lock_guard lock(mutex_);
    open_[question->check].push_back({std::move(*question)});
  }

  std::vector<CheckFailure> ask(const std::string& check, std::vector<Question>& questions) {
    std::sort(questions.begin(), questions.end(),
              [](const auto& a, const auto& b) { return a.subject.asset < b.subject.asset; });
    std::vector<Question*> open;
    open.reserve(questions.size());
    for (Question& question : questions) open.push_back(&question);
    std::vector<CheckFailure> failures = Asker(build_, check).ask_all(open);
    in_parallel_batches(questions.size(), [&](size_t i) {
      build_.graph.run(answer_unit, key_of(questions[i]), [&] { keep(questions[i]); });
    });
    return failures;
  }

  void keep(Question& question) {
    const AssetId& asset = question.subject.asset;
    const Hash program = build_.get(program_unit, question.check).hash;
    // Its program may have stopped reading a file because that has changed, and the change must still lead here.
    note_seen_files(build_, question.check, build_.engine.last_reads(asset, check_step, program, question.facts));
    if (!question.answer) {
      build_.diagnostics.note_idle(question.check);
      build_.engine.note_failure(asset, check_step);
      if (is_gate(build_, question.check)) build_.diagnostics.reject(asset);
      return;
    }
    Provenance& provenance = question.provenance;
    if (hash_of_files(build_, question.sources) != question.hash_of_sources) provenance.can_be_cached = false;
    build_.engine.record(asset, check_step, *question.answer, provenance, program, question.facts);
    take_answer(question, *question.answer, provenance.reads);
  }

  void take_answer(const PosedQuestion& question, const CheckFindings& answer, const std::vector<Read>& reads) {
    report_answer(build_, question, answer);
    note_seen_files(build_, question.check, reads);
  }

  Build& build_;
  const Wanted& wanted_;
  std::mutex mutex_;
  std::map<std::string, std::vector<Question>> open_;  ///< By check.
};

}  // namespace

void follow_questions(Graph& graph) { graph.follow(questions_index, answer_unit); }

void pose_questions(Build& build, const Asset& asset) {
  const Rules& rules = build.settings.rules;
  PosedQuestion question;
  for (const auto& [id, check] : rules.checks) {
    if (!has_facts(asset) || severity_of(rules, id) == Severity::off || !is_among(check.patterns, asset.subject.asset))
      continue;
    if (question.facts.empty())
      question = {id, asset.subject, asset.sources, hash_of_files(build, asset.sources), facts_text(build, asset)};
    question.check = id;
    build.graph.put(questions_index, key_of(question), question);
  }
}

void run_studio_checks(Build& build, const Wanted& wanted) {
  const Rules& rules = build.settings.rules;
  if (rules.checks.empty()) return;
  build.graph.update_one(checks_off_unit, "", [&] {
    for (const auto& [id, check] : rules.checks) {
      if (severity_of(rules, id) == Severity::off) build.diagnostics.note_idle(id);
    }
  });
  CheckPass(build, wanted).run();
}

SeenByChecks files_seen_by_checks(const Graph& graph) {
  SeenByChecks seen;
  for (const auto& [check, paths] : graph.entries(seen_index)) seen[check].insert(paths.begin(), paths.end());
  return seen;
}

}  // namespace bakewell
