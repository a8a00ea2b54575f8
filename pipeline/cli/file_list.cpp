#include "cli/file_list.h"

#include <fmt/format.h>
#include <algorithm>

#include "core/encoding.h"
#include "core/errors.h"
#include "core/paths.h"
#include "manifest/project.h"
#include "os/console.h"
#include "os/files.h"
#include "os/listing.h"
#include "os/other_names.h"
#include "os/real_files.h"
#include "vcs/git.h"

namespace bakewell {
namespace {

/// Git quotes a name as C does, with each byte of an accent in octal.
std::string unescaped(std::string_view text) {
  constexpr std::string_view letters = "abtnvfr\"\\";
  constexpr std::string_view meanings = "\a\b\t\n\v\f\r\"\\";
  std::string name;
  for (size_t at = 0; at < text.size(); ++at) {
    const std::string_view next = text[at] == '\\' ? text.substr(at + 1, 3) : "";
    if (next.size() == 3 && next.find_first_not_of("01234567") == std::string_view::npos) {
      name += static_cast<char>(std::stoi(std::string(next), nullptr, 8));
      at += next.size();
    } else if (!next.empty() && letters.find(next.front()) != std::string_view::npos) {
      name += meanings[letters.find(text[++at])];
    } else {
      name += text[at];
    }
  }
  return name;
}

class ListedPaths {
 public:
  explicit ListedPaths(const std::string& folder)
      : root_(find_project_root(folder)), starts_{absolute_path(folder), absolute_path("."), root_} {
    if (const auto repository = find_repository(root_)) starts_.push_back(*repository);
  }

  void add(const std::string& line) {
    const bool is_quoted =
        line.size() > 2 && (line.front() == '"' || line.front() == '\'') && line.back() == line.front();
    const std::string plain = is_quoted ? line.substr(1, line.size() - 2) : line;
    const std::string name = is_quoted ? unescaped(plain) : plain;
    // Perforce puts a revision after a name.
    const std::string unrevised = name.substr(0, name.rfind('#'));
    if (!is_on_other_server(name) && (add_if_there(line) || add_if_there(name) || add_if_there(plain) ||
                                      (!unrevised.empty() && add_if_there(unrevised))))
      return;

    const bool is_foreign = is_on_other_server(name) || (name.starts_with("//") && !names_a_server(name)) ||
                            (is_absolute_anywhere(name) && !is_whole_path(name));
    if (is_foreign || line.find('\t') != std::string::npos) {
      throw UsageError(
          fmt::format("'{}' in the list is not the path of a file on this machine. List one local path a line, as `git "
                      "diff --name-only` or `p4 -F %path% -ztag where` does",
                      line));
    }
    // A deleted file. Git names it from the top of the repository.
    const std::string from_top = absolute_path(join_path(starts_.back(), normal_path(name)));
    paths.push_back(is_within(from_top, root_) || is_whole_path(name) ? as_reached_from(root_, from_top) : name);
  }

  Names paths;

 private:
  /// A depot's path looks like a server's, and Windows would go looking for a server of that name.
  bool is_on_other_server(const std::string& name) const {
    const auto holds_it = [&](const std::string& start) {
      const std::string path = lower_case(normal_path(name));
      return is_within(path, lower_case(start)) || is_within(path, lower_case(real_path(start)));
    };
    return names_a_server(name) && std::none_of(starts_.begin(), starts_.end(), holds_it);
  }

  bool add_if_there(const std::string& name) {
    const auto path_from = [&](const std::string& start) {
      return as_reached_from(root_, absolute_path(join_path(start, normal_path(name))));
    };
    const auto start = std::find_if(starts_.begin(), starts_.end(),
                                    [&](const std::string& other) { return is_taken(path_from(other)); });
    if (start == starts_.end()) return false;
    const std::string path = path_from(*start);
    if (!is_folder(path)) paths.push_back(path);
    // Git lists a submodule, or a new folder, by its name alone.
    for (const std::string& file : is_folder(path) ? glob_files(path, "**") : Names{})
      paths.push_back(join_path(path, file));
    return true;
  }

  std::string root_;
  Names starts_;
};

}  // namespace

Names read_file_list(const std::string& list, const std::string& folder) {
  const auto bytes = list == "-" ? std::optional(read_standard_input()) : read_file(list);
  if (!bytes) throw UsageError("there is no file " + list);
  ListedPaths listed_paths(folder);
  std::string text = to_utf8(*bytes);
  for (const char ending : {'\0', '\r'}) std::replace(text.begin(), text.end(), ending, '\n');
  for (const std::string& line : split(text, '\n')) {
    if (!trimmed(line).empty()) listed_paths.add(std::string(trimmed(line)));
  }
  return std::move(listed_paths.paths);
}

}  // namespace bakewell
