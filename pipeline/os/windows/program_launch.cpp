#include "os/program_launch.h"

#include <future>

#include "os/windows/command_line.h"
#include "os/windows/job.h"
#include "os/windows/pipes.h"

namespace bakewell {
namespace {

std::string search_path_in(const Names& environment) {
  constexpr std::string_view start = "path=";
  for (const std::string& variable : environment) {
    if (lower_case(variable).starts_with(start)) return variable.substr(start.size());
  }
  return "";
}

std::string command_interpreter() { return path_from_wide(wide_text_of(GetSystemDirectoryW)) + "/cmd.exe"; }

/// Ctrl+C is not to reach it, as Bakewell would take its death for a fault in the content.
DWORD console_flags() {
  // With none to share, it would open a window.
  const bool has_no_console = GetConsoleOutputCP() == 0 && GetLastError() == ERROR_INVALID_HANDLE;
  return CREATE_NEW_PROCESS_GROUP | (has_no_console ? CREATE_NO_WINDOW : 0);
}

std::future<std::string> start_reading(Pipe& pipe, size_t kept_bytes) {
  pipe.writing.reset();
  return std::async(std::launch::async, [stream = pipe.reading.get(), kept_bytes] {
    std::string text;
    read_to_end(stream, [&](std::string_view more) { keep_output(text, more, kept_bytes); });
    return text;
  });
}

}  // namespace

Names own_environment() {
  Names variables;
  wchar_t* block = GetEnvironmentStringsW();
  for (std::wstring_view variable = block; !variable.empty(); variable = variable.data() + variable.size() + 1)
    variables.push_back(from_wide(variable));
  FreeEnvironmentStringsW(block);
  return variables;
}

bool can_trace_programs() { return false; }

ProgramResult launch_program(ProgramLaunch launch, const ProgramOptions& options) {
  const auto program = find_program(launch.arguments.at(0), launch.folder, search_path_in(launch.environment));
  if (!program) return {.status = cannot_start_status};
  const auto line = command_line_for(*program, {launch.arguments.begin() + 1, launch.arguments.end()});
  if (!line) return {.failure = "is a batch file, which cannot be given a % sign, a double quote or a line break"};
  // cmd.exe would go on in Windows's own folder, where a check would find nothing wrong.
  if (is_batch_file(*program) && launch.folder.starts_with("//"))
    return {.failure = "is a batch file, which cannot start in a server's folder that has no drive letter"};

  Pipe input;
  Pipe output;
  Pipe errors;
  const Job job({is_batch_file(*program) ? command_interpreter() : *program,
                 *line,
                 launch.folder,
                 std::move(launch.environment),
                 {input.reading.get(), output.writing.get(), errors.writing.get()},
                 {},
                 console_flags()});
  if (!job.has_started()) return {.status = cannot_start_status};

  // Each stream has a thread, which ends when the job does.
  input.reading.reset();
  const auto writing = std::async(std::launch::async, [&] {
    write_all(input.writing.get(), options.input);
    input.writing.reset();
  });
  auto all_output = start_reading(output, options.kept_bytes);
  auto all_errors = start_reading(errors, options.kept_bytes);
  ProgramResult result{.ran_out_of_time = !job.wait(launch.time_limit_s)};
  job.kill();
  result.output = all_output.get();
  result.errors = all_errors.get();
  if (const std::string crash = crash_of(job.exit_code()); !crash.empty()) {
    result.failure = "crashed with " + crash;
  } else {
    result.status = static_cast<int>(job.exit_code());
  }
  return result;
}

}  // namespace bakewell
