#include <fmt/format.h>

#include "cli/commands.h"
#include "core/json.h"
#include "os/console.h"
#include "os/files.h"
#include "os/real_files.h"
#include "os/system.h"
#include "vcs/git.h"

namespace bakewell {
namespace {

constexpr const char* mark = "# Written by `bakewell hook install`.";

/// A shell script is read into a shell of the hook's own name, as hook managers choose what to run by that name.
std::string call_of(const std::string& old_hook) {
  const std::string first_line(trimmed(old_hook.substr(0, old_hook.find('\n'))));
  const bool bash = first_line.ends_with("bash");
  if (!bash && !first_line.ends_with("/sh") && !first_line.ends_with(" sh")) return R"("$0.before-bakewell" "$@")";
  return fmt::format(R"({} -c '. "$0.before-bakewell"' "$0" "$@")", bash ? "bash" : "sh");
}

std::string preamble(const std::string& old_hook) {
  return fmt::format(
      "#!/bin/sh\n{}\nif [ -x \"$0.before-bakewell\" ]; then {} || exit; fi\nbakewell=$(command -v bakewell || printf "
      "%s {})\n",
      mark, call_of(old_hook), shell_word(own_program("bakewell")));
}

/// A hook has one line for each project in the repository.
class HookLine {
 public:
  HookLine(const std::string& project_folder, std::string program)
      : folder_(shell_word(project_folder)), program_(std::move(program)) {}

  /// A branch may not have the project, and a sparse checkout may have its pipeline.yaml only in the index.
  std::string text() const {
    return fmt::format("[ ! -d {0} ] || [ -z \"$(git ls-files -co -- {0}/pipeline.yaml)\" ] || {1}", folder_, ending());
  }

  /// The script without this project's line, as any release wrote it.
  std::string removed_from(const std::string& script) const {
    std::string rest;
    for (const std::string& line : split(script.substr(0, script.find_last_not_of('\n') + 1), '\n')) {
      if (!(line + "\n").ends_with(ending())) rest += line + "\n";
    }
    return rest;
  }

 private:
  std::string ending() const { return fmt::format("{} -C {} check --staged || exit\n", program_, folder_); }

  std::string folder_;
  std::string program_;
};

struct InstalledHook {
  std::string path;
  std::string advice;
};

/// The folder of the team's own hooks, if git's hooks are husky's. It writes the folder `_` anew at each `npm install`.
std::optional<std::string> husky_folder_of(const std::string& hooks) {
  for (const std::string& folder : {hooks, folder_of(hooks)}) {
    if (file_name_of(folder) == ".husky" || stamp_of(folder + "/_/husky.sh")) return folder;
  }
  return std::nullopt;
}

/// The whole team shares this script, so it names no path of this machine.
InstalledHook install_in_husky(const std::string& folder, const std::string& project_folder) {
  const std::string hook = folder + "/pre-commit";
  const HookLine line(project_folder, "bakewell");
  std::string script = line.removed_from(read_file(hook).value_or("#!/bin/sh\n"));
  // Ahead of its commands, as one of them may `exit` or `exec`.
  size_t at = 0;
  while (at < script.size()) {
    const std::string_view next = std::string_view(script).substr(at, script.find('\n', at) + 1 - at);
    if (!next.starts_with('#') && next.find("husky.sh") == std::string_view::npos) break;
    at += next.size();
  }
  script.insert(at, line.text());
  write_named_file(hook, script);
  make_executable(hook);
  return {hook, " Husky runs it, so commit it. Everyone who commits then needs bakewell on the PATH."};
}

/// For a hook that a manager wrote, and will write again without Bakewell's line.
std::string advice_on_manager(const std::string& old_hook) {
  const std::string text = replace_all(lower_case(old_hook), "_", "-");
  for (const char* manager : {"lefthook", "simple-git-hooks", "overcommit", "husky"}) {
    if (text.find(manager) != std::string::npos)
      return fmt::format(" But {} may write this file anew, so add `bakewell check --staged` to its settings too.",
                         manager);
  }
  return "";
}

InstalledHook install_in_git(const std::string& hooks, const std::string& project_folder) {
  InstalledHook hook{hooks + "/pre-commit"};
  std::string script = read_file(hook.path).value_or("");
  const bool keeps_another = is_taken(hook.path) && script.find(mark) == std::string::npos;
  if (keeps_another) {
    if (is_taken(hook.path + ".before-bakewell"))
      throw UsageError(fmt::format("both {0} and {0}.before-bakewell hold hooks. Merge them first", hook.path));
    move_file(hook.path, hook.path + ".before-bakewell");
    hook.advice = " The hook that was there still runs first." + advice_on_manager(script);
  }
  if (keeps_another || script.empty()) script = preamble(script);
  const HookLine line(project_folder, "\"$bakewell\"");
  write_file(hook.path, line.removed_from(script) + line.text());
  make_executable(hook.path);
  return hook;
}

}  // namespace

ExitStatus hook_command(const Options& options) {
  if (options.targets != Names{"install"}) throw UsageError("`hook` takes the word `install`");
  const std::string root = find_project_root(options.folder);
  const auto repository = find_repository(root);
  if (!repository) throw UsageError("this project is not in a git repository");
  const std::string hooks =
      normal_path(join_path(*repository, trimmed(git(*repository, {"rev-parse", "--git-path", "hooks"}))));
  const std::string project_folder = relative_path(root, *repository);
  const auto husky = husky_folder_of(hooks);
  InstalledHook hook = husky ? install_in_husky(*husky, project_folder) : install_in_git(hooks, project_folder);
  if (const std::string waiting = join_path(*repository, ".husky"); !husky && is_folder(waiting)) {
    const InstalledHook shared = install_in_husky(waiting, project_folder);
    hook.advice += fmt::format(" `npm install` will put husky in its place, so {} has the line too.{}", shared.path,
                               shared.advice);
  }
  print(options.json()
            ? json_text({{"version", 1}, {"hook", hook.path}})
            : printable(fmt::format("Installed {}.{}", hook.path, hook.advice)) +
                  "\nThe first commit checks the whole project. `bakewell check` does most of that work beforehand.\n");
  return exit_clean;
}

}  // namespace bakewell
