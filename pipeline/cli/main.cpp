#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include "cli/commands.h"
#include "cli/distrust.h"
#include "core/groups.h"
#include "loading/schema.h"
#include "manifest/version.h"
#include "os/console.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "os/listing.h"
#include "os/system.h"
#include "programs/workers.h"
#include "sources/map_files.h"

namespace bakewell {
namespace {

using Command = ExitStatus (*)(const Options&);

constexpr int most_shards = 1000;

Shard parse_shard(const std::string& text) {
  const Names parts = split(text, '/');
  const double number = parse_number(parts.front()).value_or(0);
  const double count = parse_number(parts.back()).value_or(0);
  if (parts.size() != 2 || number != std::floor(number) || count != std::floor(count) || number < 1 || number > count ||
      count > most_shards)
    throw UsageError(fmt::format("--shard takes I/N, such as 1/4, with I from 1 to N and N up to {}", most_shards));
  return {static_cast<int>(number) - 1, static_cast<int>(count)};
}

void add_size_option(CLI::App& app, const std::string& flag, std::optional<int64_t>& bytes,
                     const std::string& purpose) {
  const auto read = [flag, &bytes](const std::string& text) {
    bytes = parse_size(text);
    if (!bytes) throw UsageError(fmt::format("{} takes a size such as 512M or 8G, not '{}'", flag, text));
  };
  app.add_option_function<std::string>(flag, read, purpose)->type_name("SIZE");
}

bool reports_findings(const std::string& command) {
  return contains(Names{"build", "check", "status", "watch", "farm", "verify"}, command);
}

/// The shared options on which a command would not act.
Names idle_options_of(const std::string& command) {
  const bool builds_nothing = contains(Names{"rules", "schema", "completion", "hook", "cache"}, command);
  Names idle;
  if (!reports_findings(command)) idle.emplace_back("--warnings-as-errors");
  if (!reports_findings(command) && command != "baseline") append(idle, Names{"--rule", "--folder"});
  if (builds_nothing || command == "prune" || command == "view") idle.emplace_back("--output");
  if (builds_nothing) idle.emplace_back("--trace");
  // They would not reach the hook that it writes.
  if (command == "hook") append(idle, Names{"--no-programs", "--cache", "--cache-read-only", "--jobs", "--memory"});
  return idle;
}

ExitStatus schema_command(const Options& options) {
  print(json_schema(options.targets.empty() ? "" : options.targets.front()));
  return exit_clean;
}

class CommandLine {
 public:
  CommandLine() {
    add_common_options();
    add_building();
    add_checking();
    add_explaining();
    add_upkeep();
  }

  int run(int count, char** arguments);

 private:
  void add_common_options() {
    app_.set_version_flag(
        "--version", fmt::format("bakewell {}\n{}\n{}", program_version(), library_versions(), map_library_versions()));
    app_.add_option("-C", options_.folder, "Look for pipeline.yaml in this folder or above it")->type_name("DIR");
    app_.add_option("--format", options_.format, "text or json; for findings also sarif, junit or github")
        ->type_name("FORMAT");
    app_.add_option("-j,--jobs", options_.jobs, "Steps to run at once; default: one for each core")
        ->check(CLI::Range(1, 1024));
    app_.add_option("-o,--output", options_.output, "Write the report, page or preview to this file")
        ->type_name("FILE");
    app_.add_flag("--warnings-as-errors", options_.warnings_as_errors, "Fail on warnings too");
    app_.add_flag("--no-programs", options_.no_programs,
                  "Start no check or bake that the project names, and keep to the checkout's own files");
    app_.add_option("--rule", options_.filter.rules, "List, or accept, only the findings of this rule")
        ->type_name("ID")
        ->allow_extra_args(false);
    app_.add_option("--folder", options_.filter.folders,
                    "List, or accept, only the findings in this folder of the project")
        ->type_name("PATH")
        ->allow_extra_args(false);
    app_.add_option("--cache", options_.cache.location,
                    "A shared cache, or none; default: BAKEWELL_CACHE, then the project's")
        ->type_name("DIR_OR_URL");
    app_.add_flag("--cache-read-only", options_.cache.read_only, "Take from the shared cache, and add nothing to it");
    add_size_option(app_, "--memory", options_.memory_bytes, "Run only as much at once as is expected to fit in this");
    app_.add_option("--trace", options_.trace_file, "Write a timeline of the steps, for Perfetto")->type_name("FILE");
    // On Windows it would take the name of an Unreal package, such as /Game/Town, for an option.
    app_.allow_windows_style_options(false);
    app_.fallthrough()->require_subcommand(0, 1);
    app_.footer(
        "Exit status: 0 no errors; 1 errors in the content; 2 wrong call or invalid manifest; 3 the machine failed.");
  }

  void add_preview() {
    PreviewOptions& own = options_.preview;
    CLI::App* preview = add("preview", preview_command, "Write a GLB scene or a picture of one area",
                            "preview --around 520 400 --png --driver route/bus");
    preview->add_option("--around", own.around, "Its centre, X and Y")->required()->expected(2);
    preview
        ->add_option("--radius", own.radius_m, "Metres from its centre to its sides; default: 150, or 300 for a driver")
        ->check(CLI::Range(1.0, 1e5));
    const auto add_switch = [&](const char* flag, std::optional<std::string>& word, const char* purpose) {
      const auto keep = [&word](const CLI::results_t& words) {
        word = words.empty() ? "" : words.back();
        return true;
      };
      return preview->add_option(flag, keep, purpose)->expected(0, 1);
    };
    CLI::Option* png = add_switch("--png", own.png, "Draw a picture from above instead")->type_name("[FILE]");
    CLI::Option* driver =
        add_switch("--driver", own.driver, "Draw it from the nearest lane, or from that road or route")
            ->type_name("[NAME]")
            ->needs(png);
    preview->add_option("--heading", own.heading_deg, "Roughly which way to drive: 0 is east, and 90 south")
        ->check(CLI::Range(-360.0, 360.0))
        ->needs(driver);
  }

  void add_building() {
    CLI::App* build = add("build", build_command, "Bring the output folder up to date, and validate",
                          "build road/mill_lane --jobs 4");
    CLI::Option* assets = build->add_option("ASSET", options_.targets, "Only these, and what they stand on");
    CLI::Option* dry_run =
        build->add_flag("--dry-run", options_.dry_run, "List the steps that would run, and publish nothing");
    build
        ->add_option_function<std::string>(
            "--shard", [&](const std::string& text) { options_.shard = parse_shard(text); },
            "Only compute part I of N into the shared cache")
        ->type_name("I/N")
        ->excludes(assets)
        ->excludes(dry_run);
    CLI::App* farm = add("farm", farm_command, "Build in shards on a Slurm cluster, then gather and publish",
                         "farm --shards 8 --jobs 4 -- --partition=art");
    farm->add_option("--shards", options_.shard_count, "Tasks in the job array; default: 4")
        ->check(CLI::Range(1, most_shards));
    farm->footer("Whatever follows -- goes to sbatch.\n" + farm->get_footer());
    for (CLI::App* command : {build, farm}) {
      command->add_flag("--only-if-clean", options_.only_if_clean,
                        "Leave the output folder as it was if there is any error");
      command->add_flag("--overwrite", options_.overwrite,
                        "Go on past an output-clash, and keep a copy of each file that is in the way");
    }
    add("verify", verify_command, "Compute everything again, and name what differs from the cache or the output",
        "verify")
        ->add_option("ASSET", options_.targets, "Only these, and what they stand on");
    CLI::App* cache = add("cache", cache_command, "Show the size of the caches, or trim them", "cache --trim 20G");
    add_size_option(*cache, "--trim", options_.trim_bytes,
                    "Remove what was used least lately from the local cache, down to this");
    add_size_option(*cache, "--trim-shared", options_.trim_shared_bytes,
                    "The same for a shared cache that is a folder");
  }

  void add_checking() {
    CLI::App* check = add("check", check_command, "Validate, and publish nothing", "check shirt.fbx --body man.fbx");
    CLI::Option* targets = check->add_option("ASSET_OR_FILE", options_.targets,
                                             "Only these assets or folders, or what these files affect");
    CLI::Option* list = check
                            ->add_option("--files-from", options_.files_from,
                                         "Only what the files in this list affect; - is standard input")
                            ->type_name("FILE");
    CLI::Option* body =
        check->add_option("--body", options_.body, "Check the files as outfits of this body, with no project")
            ->type_name("FILE");
    body->excludes(list);
    CLI::Option* trial = check
                             ->add_option("--in", options_.trial_folder,
                                          "Check one model as if it were saved in this folder of the project")
                             ->type_name("FOLDER")
                             ->excludes(list)
                             ->excludes(body);
    check->add_flag("--accepted", options_.lists_accepted, "Also list what the baseline and the waivers hide");
    check->add_flag("--staged", options_.staged, "Judge what git's index holds, not what is on disk")
        ->excludes(targets)
        ->excludes(list)
        ->excludes(body)
        ->excludes(trial);
    CLI::App* init = add("init", init_command, "Write a project for the content in this folder, or add what is new",
                         "init --centre 11.54 50.003 --size 4032");
    CLI::Option* centre =
        init->add_option("--centre,--center", options_.centre_deg, "Make a world of the maps here, about this place")
            ->type_name("LON LAT")
            ->expected(2);
    CLI::Option* size = init->add_option("--size", options_.size_m, "Its metres a side, or east and south")
                            ->type_name("METRES")
                            ->expected(1, 2)
                            ->check(CLI::Range(world_size_range.least, world_size_range.most));
    centre->needs(size);
    size->needs(centre);
    add("baseline", baseline_command, "Accept today's findings, so that only new ones count",
        "baseline --folder art/old")
        ->add_flag("--prune", options_.prunes, "Only remove the entries that are spent, and accept nothing new");
    add("hook", hook_command, "Install the git pre-commit hook", "hook install")
        ->add_option("ACTION", options_.targets, "install")
        ->required();
    add("watch", watch_command, "Check again after every save", "watch --build")
        ->add_flag("--build", options_.build, "Build too");
  }

  void add_explaining() {
    CLI::App* view = add("view", view_command, "Open a page of the findings, models and world, which follows each save",
                         "view props/barrel.fbx");
    view->add_option("FILE", options_.targets, "Start at this file or folder. With no project, show only these");
    view->add_option("--body", options_.body, "Show the files as outfits of this body, with no project")
        ->type_name("FILE");
    view->add_flag("--no-open", options_.no_open, "Only print its address");
    add("report", report_command, "Save the page of `view` as one HTML file", "report --output town.html");
    add_preview();
    add("schema", schema_command, "Print a JSON Schema of manifests and rules files, for editors",
        "schema rules > rules.schema.json")
        ->add_option("KIND", options_.targets, "manifest or rules; default: one schema for both")
        ->expected(0, 1)
        ->check(CLI::IsMember({"manifest", "rules"}));
    add("facts", facts_command, "Print what is known of assets, as a project's own checks are given it",
        "facts mesh/props/crate")
        ->add_option("ASSET", options_.targets, "Only these");
    add("completion", nullptr, "Print a script that completes commands in bash or zsh", "completion >> ~/.bashrc")
        ->add_option("SHELL", options_.targets, "bash, the default, or zsh")
        ->check(CLI::IsMember({"bash", "zsh"}));
    add("status", status_command, "List what is out of date", "status --format json")
        ->add_option("ASSET", options_.targets, "Only these");
    add("why", why_command, "Trace why an asset is out of date", "why route/bus")
        ->add_option("ASSET", options_.targets, "Its id")
        ->required()
        ->expected(1);
    add("impact", impact_command, "List what a change to a file could touch", "impact content/terrain/town_x1_y2.png")
        ->add_option("FILE", options_.targets, "Its path")
        ->required()
        ->expected(1);
    add("unused", unused_command, "List the files of a game that nothing in it leads to", "unused --format json");
    add("cost", cost_command, "Estimate the memory that a file of a game takes, with all that it loads",
        "cost Assets/Scenes/Town.unity")
        ->add_option("ASSET", options_.targets, "Its id or its file")
        ->required()
        ->expected(1);
    add("diff", diff_command, "List the assets that have changed since a commit, and the new findings",
        "diff main --format markdown")
        ->add_option("REV", options_.targets, "A commit, as git names it")
        ->required()
        ->expected(1);
    add("graph", graph_command, "Print which assets stand on which, as DOT or JSON", "graph route/bus")
        ->add_option("ASSET", options_.targets, "Only these, and what they stand on");
    CLI::App* probe = add("probe", probe_command, "List every surface at a point, top first", "probe 120.5 80");
    probe->add_option("X", options_.point.x, "Metres east")->required();
    probe->add_option("Y", options_.point.y, "Metres south")->required();
  }

  void add_upkeep() {
    add("stamp", stamp_command, "Record a bake that was made in an editor as current", "stamp bake/navmesh")
        ->add_option("ASSET", options_.targets, "Its id")
        ->required();
    CLI::App* lock =
        add("lock", lock_command, "Keep roads where they now are, and carve the ground to them", "lock high_street");
    lock->add_option("ROAD", options_.targets, "A road, a street or a network")->required();
    lock->add_flag("--remove", options_.unlocks, "Let them move again");
    CLI::App* prune = add("prune", prune_command, "List orphaned tiles, or quarantine them", "prune --apply");
    CLI::Option* maps = prune->add_option("MAP", options_.targets, "Only the orphans of these Unreal maps");
    prune->add_flag("--restore", options_.restore, "Bring quarantined files back")
        ->excludes(maps)
        ->excludes(prune->add_flag("--apply", options_.apply, "Move them to .bakewell-quarantine/"));
    add("rules", rules_command, "List the rules, or explain one", "rules tile-orphan")
        ->add_option("ID", options_.targets, "A rule's id")
        ->expected(0, 1);
  }

  CLI::App* add(const std::string& name, Command command, const std::string& purpose, const std::string& example) {
    commands_[name] = command;
    return app_.add_subcommand(name, purpose)
        ->footer("Example: bakewell " + example + "\n`bakewell --help` lists the options that commands share.");
  }

  std::string completion_script() const {
    const auto flags_of = [](const CLI::App& app) {
      std::string flags;
      for (const CLI::Option* option : app.get_options()) {
        for (const std::string& flag : option->get_lnames()) flags.append(" --").append(flag);
      }
      return flags;
    };
    std::string cases;
    for (const auto& entry : commands_) {
      cases += fmt::format("      {}) words='{}{}' ;;\n", entry.first, flags_of(*app_.get_subcommand(entry.first)),
                           entry.first == "rules" ? " " + joined(keys_of(all_rules()), " ") : "");
    }
    return fmt::format(R"sh({}_bakewell() {{
  local word words='{}'
  for word in "${{COMP_WORDS[@]:1:$((COMP_CWORD - 1))}}"; do
    case $word in
{}    esac
  done
  COMPREPLY=($(compgen -W "$words{}" -- "${{COMP_WORDS[COMP_CWORD]}}"))
}}
complete -o default -F _bakewell bakewell
)sh",
                       contains(options_.targets, "zsh") ? "autoload -U +X bashcompinit && bashcompinit\n" : "",
                       joined(keys_of(commands_), " "), cases, flags_of(app_));
  }

  [[noreturn]] void refuse_extras(const Names& extras) const {
    const std::string word = extras.empty() ? "" : public_name(split(extras.front(), '=').front());
    throw UsageError(fmt::format("'{}' is no command or option here.{} See `bakewell --help`", word,
                                 did_you_mean(word, keys_of(commands_))));
  }

  CLI::App app_{"Builds roads, terrain, LOD chains and bakes for open-world games, and checks them.", "bakewell"};
  Options options_;
  std::map<std::string, Command> commands_;
};

int CommandLine::run(int count, char** arguments) {
  Names words(arguments + 1, arguments + count);
  if (const auto rest = std::find(words.begin(), words.end(), "--");
      rest != words.end() && std::find(words.begin(), rest, "farm") != rest) {
    options_.sbatch_options.assign(rest + 1, words.end());
    words.erase(rest, words.end());
  }
  try {
    app_.parse(Names(words.rbegin(), words.rend()));
  } catch (const CLI::ExtrasError&) {
    refuse_extras(app_.remaining(true));
  } catch (const CLI::ParseError& error) {
    std::ostringstream text;
    const bool has_asked_for_it = app_.exit(error, text, text) == 0;
    has_asked_for_it ? print(text.str()) : print_diagnostic(text.str());
    return has_asked_for_it ? exit_clean : exit_wrong_call;
  }
  if (app_.get_subcommands().empty()) {
    print_diagnostic(app_.help());
    return exit_wrong_call;
  }
  const std::string name = app_.get_subcommands().front()->get_name();
  const std::string& format = options_.format;
  for (const std::string& option : idle_options_of(name)) {
    if (app_.count(option) > 0)
      throw UsageError(fmt::format("`{}` does nothing with {}, so leave that out", name, option));
  }
  if (name == "completion") return print(completion_script()), exit_clean;
  const bool for_ci = contains(Names{"sarif", "junit", "github"}, format) && reports_findings(name);
  if (!for_ci && format != "text" && format != "json" && !(format == "dot" && name == "graph") &&
      !(format == "markdown" && (name == "rules" || name == "diff")))
    throw UsageError(fmt::format("`{}` has no format '{}' in this version. Use text or json", name, format));
  if (options_.cache.location.empty()) options_.cache.location = environment_value("BAKEWELL_CACHE");
  if (!contains(Names{"", "0", "no", "false"}, lower_case(environment_value("BAKEWELL_CACHE_READ_ONLY"))))
    options_.cache.read_only = true;
  if (!this_system().shell_expands_patterns && contains(Names{"build", "check", "facts", "status", "view"}, name))
    options_.targets = with_file_patterns_expanded(absolute_path(options_.folder), options_.targets);
  if (options_.no_programs) keep_to_checkout(options_);
  stop_children_on_interrupt();
  return commands_.at(name)(options_);
}

int fail(const std::exception& error, ExitStatus status) noexcept {
  const std::string message = printable(error.what());
  print_diagnostic("bakewell: " + message + (message.ends_with('?') || message.ends_with('.') ? "\n" : ".\n"));
  return status;
}

}  // namespace
}  // namespace bakewell

int main(int count, char** arguments) {
  using namespace bakewell;
  try {
    return CommandLine().run(count, arguments);
  } catch (const UsageError& error) {
    return fail(error, exit_wrong_call);
  } catch (const std::bad_alloc&) {
    return fail(MachineError("ran out of memory. Give it more, or lower --jobs"), exit_machine_failed);
  } catch (const std::exception& error) {
    return fail(error, exit_machine_failed);
  }
}
