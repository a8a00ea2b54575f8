#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "core/groups.h"
#include "core/process.h"

namespace bakewell {
namespace {

using Command = ExitStatus (*)(const Options&);

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", fmt::format("bakewell {}\n{}", BAKEWELL_VERSION, library_versions()));
    app_.add_option("-C", options_.folder, "Look for pipeline.yaml in this folder or above it")->type_name("DIR");
    app_.add_option("--format", options_.format, "text or json; also dot for `graph` and markdown for `rules`")
        ->type_name("FORMAT");
    app_.add_option("-j,--jobs", options_.jobs, "Steps to run at once; default: one for each core")
        ->check(CLI::Range(1, 1024));
    app_.fallthrough()->require_subcommand(0, 1);
    app_.footer(
        "Exit status: 0 no errors; 1 errors in the content; 2 wrong call or invalid manifest; 3 the machine failed.");

    CLI::App* build = add("build", build_command, "Bring the output folder up to date, and validate",
                          "build road/mill_lane --jobs 4");
    build->add_option("ASSET", options_.targets, "Only these, and what they stand on");
    build->add_flag("--dry-run", options_.dry_run, "List the steps that would run, and publish nothing");
    build->add_flag("--only-if-clean", options_.only_if_clean,
                    "Leave the output folder as it was if there is any error");
    add("check", check_command, "Validate, and publish nothing", "check content/people/shirt.fbx")
        ->add_option("ASSET_OR_FILE", options_.targets, "Only these assets, or what these files affect");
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
    add("graph", graph_command, "Print which assets stand on which, as DOT or JSON", "graph route/bus")
        ->add_option("ASSET", options_.targets, "Only these, and what they stand on");
    CLI::App* probe = add("probe", probe_command, "List every surface at a point, top first", "probe 120.5 80");
    probe->add_option("X", options_.point.x, "Metres east")->required();
    probe->add_option("Y", options_.point.y, "Metres south")->required();
    add("stamp", stamp_command, "Record a bake that was made in an editor as current", "stamp bake/navmesh")
        ->add_option("ASSET", options_.targets, "Its id")
        ->required();
    CLI::App* prune = add("prune", prune_command, "List orphaned tiles, or quarantine them", "prune --apply");
    prune->add_flag("--restore", options_.restore, "Bring quarantined files back")
        ->excludes(prune->add_flag("--apply", options_.apply, "Move them to .bakewell-quarantine/"));
    add("rules", rules_command, "List the rules, or explain one", "rules tile-orphan")
        ->add_option("ID", options_.targets, "A rule's id")
        ->expected(0, 1);
  }

  int run(int count, char** arguments) {
    try {
      app_.parse(count, arguments);
    } catch (const CLI::ExtrasError&) {
      refuse_extras(app_.remaining(true));
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? exit_clean : exit_wrong_call;
    }
    if (app_.get_subcommands().empty()) {
      fmt::print(stderr, "{}", app_.help());
      return exit_wrong_call;
    }
    const std::string name = app_.get_subcommands().front()->get_name();
    const std::string& format = options_.format;
    if (format != "text" && format != "json" && !(format == "dot" && name == "graph") &&
        !(format == "markdown" && name == "rules")) {
      throw UsageError(fmt::format("`{}` has no format '{}' in this version. Use text or json", name, format));
    }
    if (!environment_value("BAKEWELL_CACHE").empty())
      throw UsageError("this version has no shared cache. Unset BAKEWELL_CACHE");
    return commands_.at(name)(options_);
  }

 private:
  CLI::App* add(const std::string& name, Command command, const std::string& purpose, const std::string& example) {
    commands_[name] = command;
    return app_.add_subcommand(name, purpose)
        ->footer("Example: bakewell " + example + "\n`bakewell --help` lists the options that every command takes.");
  }

  [[noreturn]] void refuse_extras(const Names& extras) const {
    const Names unsupported{"init",  "hook", "watch",   "report",  "preview",  "verify",
                            "cache", "farm", "--cache", "--shard", "--staged", "--files-from"};
    const std::string word = extras.empty() ? "" : split(extras.front(), '=').front();
    if (contains(unsupported, word))
      throw UsageError(fmt::format("this version of Bakewell does not support `{}`", word));
    throw UsageError(fmt::format("'{}' is no command or option here.{} See `bakewell --help`", word,
                                 did_you_mean(word, keys_of(commands_))));
  }

  CLI::App app_{"Builds roads, terrain, LOD chains and bakes for open-world games, and checks them.", "bakewell"};
  Options options_;
  std::map<std::string, Command> commands_;
};

int fail(const std::exception& error, ExitStatus status) noexcept {
  std::fputs(("bakewell: " + printable(error.what()) + ".\n").c_str(), stderr);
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
  } catch (const std::exception& error) {
    return fail(error, exit_machine_failed);
  }
}
