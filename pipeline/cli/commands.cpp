#include "cli/commands.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "assets/asset_kind.h"
#include "cli/check_staged.h"
#include "core/encoding.h"
#include "core/groups.h"
#include "core/json.h"
#include "driver/remarks.h"
#include "driver/shown_findings.h"
#include "driver/stray_files.h"
#include "loading/load_project.h"
#include "manifest/mistake.h"
#include "manifest/version.h"
#include "os/console.h"
#include "os/files.h"
#include "os/system.h"
#include "report/ci_formats.h"
#include "report/progress_bar.h"
#include "sources/files_in_use.h"
#include "vcs/git.h"

namespace bakewell {
namespace {

std::string without_credentials(std::string_view line) {
  const size_t host = line.find("://");
  return host == std::string_view::npos || line.find('@', host) == std::string_view::npos
             ? std::string(line)
             : public_name(std::string(line));
}

/// Reads the manifest lines that findings point at, and where the project lies in its repository.
void add_context(const Options& options, const std::string& root, Outcome& outcome) {
  // Only the start of a line is shown, and a map may be one line of many megabytes.
  constexpr size_t most_line_bytes = 4096;
  std::map<std::string, Names> files;
  for (const Finding& finding : outcome.findings) {
    const Location& where = finding.subject.where;
    if (where.line == 0 || outcome.source_lines.contains({where.file, where.line}) ||
        !stamp_of(join_path(root, where.file)))
      continue;
    if (!files.contains(where.file))
      files[where.file] = split(to_utf8(read_file(join_path(root, where.file)).value_or("")), '\n');
    if (where.line <= count_of(files[where.file]))
      outcome.source_lines[{where.file, where.line}] =
          without_credentials(trimmed(files[where.file][where.line - 1]).substr(0, most_line_bytes));
  }
  const std::string real_root = options.staged ? find_staged_project_root(options.folder) : root;
  if (const auto repository = root.empty() ? std::nullopt : find_repository(real_root))
    outcome.repository_prefix = relative_path(real_root, *repository);
}

/// `source` is a Project, or a Build, which knows of more.
template <class Source>
void protect_sources(const std::string& target, const Source& source) {
  if (target.empty() || !stamp_of(absolute_path(target)) ||
      FilesInUse(source).readers_of(absolute_path(target)).empty())
    return;
  throw UsageError("that would overwrite " + target + ", which is one of the project's sources");
}

void deliver(const Options& options, const std::string& text) {
  options.output.empty() ? print(text) : write_named_file(absolute_path(options.output), text);
}

ExitStatus status_of(const Outcome& outcome) {
  return outcome.count(Severity::error) > 0 ? exit_content_errors : exit_clean;
}

void apply_filter(const Options& options, Outcome& outcome) {
  const FindingFilter filter = filter_of(options);
  std::erase_if(outcome.accepted, [&](const Finding& finding) { return !filter.lets_through(finding); });
  Findings& all = outcome.findings;
  const auto end = std::stable_partition(all.begin(), all.end(), [&](const Finding& finding) {
    return finding.rule == manifest_invalid_id || filter.lets_through(finding);
  });
  outcome.hidden.emplace(end, all.end());
  all.erase(end, all.end());
  if (outcome.hidden->empty()) return;
  Names rules;
  for (const Tally& own : tally_by_rule(*outcome.hidden)) rules.push_back(own.name);
  outcome.remarks.push_back("The filter hides " + counted(outcome.hidden->size(), "finding") + " of " +
                            listed(rules, 5) + ", which the totals still count.");
}

Names remarks_on_programs(const Options& options, const Session& session) {
  const Build& build = session.build;
  Names remarks;
  if (build.has_untraced_program)
    remarks.emplace_back(
        "A check or a bake could not be traced here, so its result is not cached. List all that it reads under "
        "`inputs`, and say `trace: false`.");
  if (build.has_outrun_program)
    remarks.emplace_back("A file changed while a check or a bake was reading it, so run this again.");
  if (!options.no_programs) return remarks;

  Names idle = keys_of(build.settings.rules.checks);
  std::erase_if(idle, [&](const std::string& check) { return !build.diagnostics.is_idle(check); });
  if (!idle.empty()) remarks.push_back("With --no-programs, these checks did not run: " + listed(idle) + ".");
  if (build.goal == Goal::check || !build.diagnostics.holds_any()) return remarks;
  Names held;
  for (const auto& [id, asset] : build.assets()) {
    if (asset.has_outputs && session.covers(id) && build.is_held(id)) held.push_back(id.text());
  }
  if (!held.empty())
    remarks.push_back("With --no-programs, these are neither published nor withdrawn: " + listed(held) + ".");
  return remarks;
}

Request request_of(const Options& options, Goal goal, const Names& targets) {
  return {.folder = options.folder,
          .goal = goal,
          .targets = targets,
          .jobs = options.jobs,
          .progress = options.progress ? options.progress : progress_bar(),
          .files = options.files,
          .cache = options.cache,
          .shard = options.shard,
          .memory_bytes = options.memory_bytes,
          .trace_file = options.trace_file,
          .runs_programs = !options.no_programs,
          .runs_checks = options.runs_checks,
          .is_for_page = options.is_for_page,
          .staged_files = options.staged_files,
          .accepts_all = options.accepts_all,
          .receipts = options.receipts,
          .heard = options.heard};
}

/// Returns false, having done nothing, if the project has mistakes.
bool run_on_kept_graph(const Options& options, Request request, const std::function<void(Session&)>& use) {
  Findings mistakes;
  const Project settings =
      options.load ? options.load_settings(mistakes) : load_settings(find_project_root(options.folder), mistakes);
  if (!mistakes.empty() || !can_keep_state(settings.checkout)) return false;
  request.keeps_graph = true;
  try {
    with_session(settings, request, use);
    return true;
  } catch (const InvalidProject&) {
    return false;
  }
}

}  // namespace

FindingFilter filter_of(const Options& options) {
  FindingFilter filter = options.filter;
  const std::string root = enclosing_project(absolute_path(options.folder)).value_or(absolute_path(options.folder));
  for (std::string& folder : filter.folders) {
    const std::string as_typed = absolute_path(join_path(options.folder, normal_path(folder)));
    folder = is_folder(as_typed) ? relative_path(as_typed, root) : normal_path(folder);
  }
  return filter;
}

bool has_project(const std::string& folder) {
  try {
    return !find_project_root(folder).empty();
  } catch (const UsageError&) {
    return false;
  }
}

std::string outcome_in_format(const Options& options, const std::string& root, Outcome outcome) {
  if (options.filter.is_set()) {
    apply_filter(options, outcome);
  } else {
    outcome.findings = with_shared_causes_folded(outcome.findings);
  }
  add_context(options, root, outcome);
  if (options.json()) return outcome_json(outcome);
  if (options.format == "sarif") return outcome_sarif(outcome, program_version());
  if (options.format == "junit") return outcome_junit(outcome);
  if (options.format == "github") return outcome_github(outcome);
  const bool colour = options.output.empty() && output_is_terminal() && environment_value("NO_COLOR").empty() &&
                      environment_value("TERM") != "dumb";
  return outcome_text(outcome, colour, options.dry_run);
}

std::string save_document(const Options& options, const Session& session, const std::string& usual_name,
                          const std::string& bytes) {
  protect_sources(options.output, session.build);
  const ProjectSettings& project = session.build.settings;
  if (options.output.empty() && !can_keep_state(project.root))
    throw UsageError("this project is read-only, so name a file to write with --output");
  const std::string path =
      options.output.empty() ? join_path(project.state, usual_name) : absolute_path(options.output);
  write_named_file(path, bytes);
  return options.json() ? json_text({{"version", 1}, {"wrote", path}}) : printable("Wrote " + path) + "\n";
}

ExitStatus report_mistakes(const Options& options, const Project& project, Findings mistakes) {
  protect_sources(options.output, project);
  std::stable_sort(mistakes.begin(), mistakes.end(), [](const Finding& a, const Finding& b) {
    return std::tie(a.subject.where.file, a.subject.where.line) < std::tie(b.subject.where.file, b.subject.where.line);
  });
  if (options.on_mistakes) options.on_mistakes(mistakes);
  deliver(options, outcome_in_format(options, project.root, {std::move(mistakes)}));
  return exit_wrong_call;
}

ExitStatus answer(const Options& options, Goal goal, const Names& targets,
                  const std::function<std::string(Session&)>& use) {
  std::string text;
  const auto use_safely = [&](Session& session) {
    protect_sources(options.output, session.build);
    protect_sources(options.trace_file, session.build);
    text = use(session);
  };
  const Request request = request_of(options, goal, targets);
  const bool keeps_graph = options.can_keep_graph && targets.empty() && !options.shard;
  if (!keeps_graph || !run_on_kept_graph(options, request, use_safely)) {
    Findings mistakes;
    Project project;
    with_jobs(options.jobs, [&] {
      project = options.load ? options.load(mistakes) : load_project(find_project_root(options.folder), mistakes);
    });
    if (!mistakes.empty()) return report_mistakes(options, project, mistakes);
    with_session(project, request, use_safely);
  }
  deliver(options, text);
  return exit_clean;
}

Names remarks_on(const Options& options, const Session& session) {
  const Build& build = session.build;
  Names remarks = remarks_on_project(session);
  if (!session.whole && session.scope.empty() && session.findings().empty() && !options.shard)
    remarks.emplace_back("No asset uses any of those files.");
  if (const size_t accepted = count_accepted_by_baseline(build); accepted > 0)
    remarks.push_back("The baseline accepts " + counted(accepted, "finding") +
                      (options.lists_accepted ? "." : ". `bakewell check --accepted` lists what is hidden."));
  if (options.cache.refuses(build.settings.checkout, build.settings.cache))
    remarks.emplace_back("With --no-programs, the cache that pipeline.yaml names is not used. Name one with --cache.");
  append(remarks, remarks_on_programs(options, session));
  Names unread = files_in_unread_formats(build);
  if (!session.whole) std::erase_if(unread, [&](const std::string& path) { return !contains(session.files, path); });
  if (!unread.empty())
    remarks.push_back("Bakewell does not read the formats of these, so they are not checked: " + listed(unread, 5) +
                      ". Put working files under `ignore`.");
  return remarks;
}

Findings findings_of(const Options& options, const Session& session) {
  Findings findings = session.findings();
  for (Finding& finding : findings) {
    if (options.warnings_as_errors && finding.severity == Severity::warning) finding.severity = Severity::error;
  }
  return findings;
}

ExitStatus report(const Options& options, Goal goal, const std::function<void(Session&, Outcome&)>& use) {
  Outcome outcome;
  const ExitStatus status = answer(options, goal, options.targets, [&](Session& session) {
    outcome = {};
    use(session, outcome);
    outcome.findings = findings_of(options, session);
    if (options.lists_accepted) outcome.accepted = session.accepted();
    outcome.steps = session.build.engine.records();
    outcome.fresh_steps = session.build.engine.count_of_steps_beside(outcome.steps);
    append(outcome.remarks, remarks_on(options, session));
    return outcome_in_format(options, session.build.settings.root, outcome);
  });
  return status == exit_clean ? status_of(outcome) : status;
}

}  // namespace bakewell
