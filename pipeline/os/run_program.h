#pragma once

#include <string>
#include <string_view>

#include "core/text.h"
#include "os/file_use.h"

namespace bakewell {

struct ProgramResult {
  std::string failure;  ///< Empty if it exited with status 0. Otherwise completes "the program ...".
  int status = -1;
  bool ran_out_of_time = false;
  std::string output;       ///< Standard output.
  std::string errors;       ///< Standard error.
  bool was_traced = false;  ///< `on_file_use` was told of every use. Never so on Windows.
};

struct ProgramOptions {
  size_t kept_bytes = size_t{16} << 20U;  ///< Of a stream that is longer, only the end may be kept.
  std::string withheld;                   ///< Environment variables whose names start so are not passed on.
  std::string_view input;                 ///< Its standard input.
  Names variables;                        ///< Laid over its environment, as `NAME=value`. A bare name is taken out.
  OnFileUse on_file_use;                  ///< May be empty. It is called on another thread.
};

/// Runs a program from the PATH, with no shell, in that folder. It and its children are killed at the time limit.
ProgramResult run_program(Names arguments, const std::string& folder, double time_limit_s,
                          const ProgramOptions& options = {});

/// Whether `on_file_use` would be told anything on this machine.
bool can_trace_programs();

}  // namespace bakewell
