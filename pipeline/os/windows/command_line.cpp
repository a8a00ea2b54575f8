#include "os/windows/command_line.h"

#include "core/groups.h"
#include "os/system_files.h"

namespace bakewell {
namespace {

/// By the rules of the C runtime: backslashes count as they are, except before a quote.
std::string in_quotes(const std::string& word) {
  std::string quoted = "\"";
  size_t backslashes = 0;
  for (const char letter : word) {
    if (letter == '"') quoted.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    quoted += letter;
  }
  return quoted.append(backslashes, '\\') + '"';
}

bool is_plain_word(const std::string& word) {
  return !word.empty() && word.find_first_of(" \t\n\v\"'&|<>^(),;=*?{}[]") == std::string::npos;
}

}  // namespace

std::optional<std::string> find_program(const std::string& word, const std::string& folder,
                                        const std::string& search_path) {
  const Names endings{".exe", ".com", ".bat", ".cmd"};
  const bool is_bare = word == file_name_of(word);
  for (const std::string& place : is_bare ? split(replace_all(search_path, "\"", ""), ';') : Names{folder}) {
    if (is_bare && !is_whole_path(place)) continue;
    for (const std::string& ending : contains(endings, extension_of(word)) ? Names{""} : endings) {
      std::string path = normal_path(join_path(place, word + ending));
      // The Microsoft Store's programs can be started and not opened.
      const EntryKind kind = status_of(path, LastLink::kept).kind;
      if (kind == EntryKind::file || kind == EntryKind::link) return path;
    }
  }
  return std::nullopt;
}

bool is_batch_file(const std::string& program) { return contains(Names{".bat", ".cmd"}, extension_of(program)); }

std::optional<std::string> command_line_for(const std::string& program, const Names& arguments) {
  std::string line = in_quotes(replace_all(program, "/", "\\"));
  for (const std::string& word : arguments) line += " " + (is_plain_word(word) ? word : in_quotes(word));
  if (!is_batch_file(program)) return line;
  if ((program + joined(arguments, "")).find_first_of("\"%\r\n") != std::string::npos) return std::nullopt;
  return "cmd.exe /d /v:off /s /c \"" + line + '"';
}

}  // namespace bakewell
