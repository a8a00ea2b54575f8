#pragma once

#include <string>
#include <string_view>

#include "os/run_program.h"

// The part of `run_program` that linux/ and windows/ each have.

namespace bakewell {

inline constexpr int cannot_start_status = 127;

struct ProgramLaunch {
  Names arguments;
  Names environment;  ///< All of it, as `NAME=value`.
  std::string folder;
  double time_limit_s = 0;
};

Names own_environment();

/// Its `failure` is set only where there is no status to tell it by.
ProgramResult launch_program(ProgramLaunch launch, const ProgramOptions& options);

inline void keep_output(std::string& stream, std::string_view more, size_t kept_bytes) {
  stream.append(more);
  if (stream.size() > 2 * kept_bytes) stream.erase(0, kept_bytes);
}

}  // namespace bakewell
