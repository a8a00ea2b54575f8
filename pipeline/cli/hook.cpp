#include <fmt/format.h>

#include "cli/commands.h"
#include "core/json.h"
#include "os/console.h"
#include "os/files.h"
#include "os/process.h"
#include "os/real_files.h"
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
      mark, call_of(old_hook), shell_word(program_folder() + "/bakewell"));
}

}  // namespace

ExitStatus hook_command(const Options& options) {
  if (options.targets != Names{"install"}) throw UsageError("`hook` takes the word `install`");
  const std::string root = find_project_root(options.folder);
  const auto repository = find_repository(root);
  if (!repository) throw UsageError("this project is not in a git repository");
  const std::string hook =
      join_path(*repository, trimmed(git(*repository, {"rev-parse", "--git-path", "hooks"}))) + "/pre-commit";
  std::string script = read_file(hook).value_or("");
  const bool keeps_another = is_taken(hook) && script.find(mark) == std::string::npos;
  if (keeps_another) {
    if (is_taken(hook + ".before-bakewell"))
      throw UsageError(fmt::format("both {0} and {0}.before-bakewell hold hooks. Merge them first", hook));
    move_file(hook, hook + ".before-bakewell");
  }
  if (keeps_another || script.empty()) script = preamble(script);
  // One line for each project in the repository. A branch may not have it.
  const std::string line = fmt::format("[ ! -e {0}/pipeline.yaml ] || \"$bakewell\" -C {0} check --staged || exit\n",
                                       shell_word(relative_path(root, *repository)));
  write_file(hook, script.find(line) == std::string::npos ? script + line : script);
  make_executable(hook);
  print(options.json() ? json_text({{"version", 1}, {"hook", hook}})
                       : printable(fmt::format("Installed {}.{}", hook,
                                               keeps_another ? " The hook that was there still runs first." : "")) +
                             "\n");
  return exit_clean;
}

}  // namespace bakewell
