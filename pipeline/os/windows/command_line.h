#pragma once

#include <optional>
#include <string>

#include "core/text.h"

namespace bakewell {

/// The whole path of what a command's first word names. A bare name is sought on `search_path` alone, and never in
/// `folder`, where a checkout could have put a `git.exe`.
std::optional<std::string> find_program(const std::string& word, const std::string& folder,
                                        const std::string& search_path);

bool is_batch_file(const std::string& program);

/// Windows gives a program one line, which the program takes apart. Nothing if a batch file would not get those very
/// arguments, as cmd.exe acts on some signs even in quotes.
std::optional<std::string> command_line_for(const std::string& program, const Names& arguments);

}  // namespace bakewell
