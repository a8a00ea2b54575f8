#pragma once

#include <string>

namespace bakewell {

/// To standard output. Throws MachineError if that is closed or full.
void print(const std::string& text);
/// To standard error.
void print_diagnostic(const std::string& text) noexcept;
std::string read_standard_input();

bool output_is_terminal();
bool diagnostics_are_terminal();

}  // namespace bakewell
