#include "os/run_program.h"

#include <fmt/format.h>

#include <algorithm>

#include "os/program_launch.h"
#include "os/system.h"

namespace bakewell {
namespace {

/// Windows has some whose names start with `=`.
std::string variable_name(const std::string& variable) {
  const std::string name = variable.substr(0, variable.find('=', 1));
  return this_system().variables_ignore_case ? lower_case(name) : name;
}

Names environment_for(const ProgramOptions& options) {
  Names variables = own_environment();
  if (const std::string start = variable_name(options.withheld); !start.empty())
    std::erase_if(variables, [&](const std::string& own) { return variable_name(own).starts_with(start); });
  for (const std::string& variable : options.variables) {
    std::erase_if(variables, [&](const std::string& own) { return variable_name(own) == variable_name(variable); });
    if (variable.find('=') != std::string::npos) variables.push_back(variable);
  }
  return variables;
}

}  // namespace

ProgramResult run_program(Names arguments, const std::string& folder, double time_limit_s,
                          const ProgramOptions& options) {
  ProgramResult result =
      launch_program({std::move(arguments), environment_for(options), folder, time_limit_s}, options);
  if (result.ran_out_of_time) {
    result.status = -1;
    result.failure = fmt::format("did not finish within {:g} s", time_limit_s);
  } else if (result.failure.empty() && result.status != 0) {
    result.failure = result.status == cannot_start_status && result.errors.empty()
                         ? "was not found, or could not be started"
                         : fmt::format("exited with status {}", result.status);
  }
  return result;
}

}  // namespace bakewell
