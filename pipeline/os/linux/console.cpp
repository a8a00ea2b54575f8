#include "os/console.h"

#include <unistd.h>

#include <cstdio>
#include <iostream>
#include <iterator>

#include "core/errors.h"

namespace bakewell {

void print(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    throw MachineError("cannot write to standard output");
}

void print_diagnostic(const std::string& text) noexcept { std::fputs(text.c_str(), stderr); }

std::string read_standard_input() { return {std::istreambuf_iterator<char>(std::cin), {}}; }

bool output_is_terminal() { return isatty(STDOUT_FILENO) == 1; }

bool diagnostics_are_terminal() { return isatty(STDERR_FILENO) == 1; }

}  // namespace bakewell
