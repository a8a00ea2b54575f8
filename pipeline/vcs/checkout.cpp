#include "vcs/checkout.h"

#include <fmt/format.h>

#include "core/errors.h"
#include "core/groups.h"
#include "core/limits.h"

namespace bakewell {

ProgramResult run_git(const std::string& folder, const Names& environment, const Names& arguments,
                      std::string_view input) {
  constexpr double limit_s = 600;
  // Git for Windows would otherwise refuse a path of over 260 letters.
  Names command{"git", "--no-optional-locks", "-c", "core.longpaths=true"};
  append(command, arguments);
  ProgramOptions options{.kept_bytes = most_source_bytes, .input = input, .variables = {"GIT_ALLOW_PROTOCOL="}};
  append(options.variables, environment);
  return run_program(command, folder, limit_s, options);
}

std::vector<std::string_view> entries_in(std::string_view output) {
  std::vector<std::string_view> entries;
  for (size_t end = 0; (end = output.find('\0')) != std::string_view::npos; output.remove_prefix(end + 1))
    entries.push_back(output.substr(0, end));
  return entries;
}

std::string Checkout::run(const Names& arguments, std::string_view input) const {
  Names environment;
  if (!index_file.empty()) {
    // In a hook these speak of the outer repository.
    environment = {"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY",
                   "GIT_INDEX_FILE=" + index_file};
  }
  ProgramResult result = run_git(folder, environment, arguments, input);
  if (result.failure.empty()) return std::move(result.output);
  const std::string command = joined(arguments, " ").substr(0, 80);
  throw MachineError(fmt::format("`git {}` {} in {}: {}", command, result.failure, folder, trimmed(result.errors)));
}

}  // namespace bakewell
