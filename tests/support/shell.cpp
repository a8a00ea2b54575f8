#include "tests/support/shell.h"

#include "os/system.h"
#include "tests/support/testing.h"

namespace bakewell {

ProgramResult shell(const Scratch& project, const std::string& script) {
  const std::string path = "PATH=" + program_folder() + ":" + shell_search_path();
  ProgramResult result = run_program(
      {"env", "-i", path, "HOME=" + project.path(".home"), "GIT_AUTHOR_NAME=test", "GIT_COMMITTER_NAME=test",
       "EMAIL=test@example.invalid", "GIT_ALLOW_PROTOCOL=file", "sh", "-ec", script},
      project.root(), 300);
  result.output += result.errors;
  return result;
}

void shell_ok(const Scratch& project, const std::string& script) {
  const ProgramResult result = shell(project, script);
  INFO(script << "\n" << result.output);
  REQUIRE(result.status == 0);
}

}  // namespace bakewell
