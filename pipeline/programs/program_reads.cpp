#include "programs/program_reads.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "core/paths.h"
#include "os/files.h"
#include "os/listing.h"
#include "os/looks.h"
#include "os/real_files.h"
#include "os/system.h"
#include "vcs/git.h"

namespace bakewell {
namespace {

constexpr ReadKind seen_read("seen");
constexpr const char* system_folders =
    "/bin /dev /etc /lib /lib32 /lib64 /nix /proc /run /sbin /snap /sys /usr /var/cache /var/lib";

bool has_part(const std::string& path, const std::string& part) {
  return ("/" + path + "/").find("/" + part + "/") != std::string::npos;
}

bool is_hidden(const std::string& path) { return replace_all("/" + path, "/..", "").find("/.") != std::string::npos; }

/// Where a link leads a program that changes into it.
Hash folder_state(const ProjectSettings& project, const std::string& whole_path) {
  const std::string real = real_path(whole_path);
  // In the mirror of git's index, what is unchanged is a link to the checkout.
  const bool is_in_mirror = is_within(real, real_path(project.state));
  return hash_values(relative_path(real, real_path(is_in_mirror ? project.root : project.checkout)));
}

/// What a program would find at a path from the project's folder.
Hash state_at(Build& build, const std::string& path) {
  const std::string whole_path = join_path(build.settings.root, path);
  if (path.ends_with("/.")) {
    const std::string folder = normal_path(path);
    Names names = try_entries_of(whole_path.substr(0, whole_path.size() - 2)).value_or(Names{});
    // These come and go with Bakewell's and Python's own work.
    std::erase_if(names, [&](const std::string& name) {
      return name.starts_with('.') || name == "__pycache__" || join_path(folder, name) == build.settings.output;
    });
    return hash_values(names);
  }
  if (is_folder(whole_path)) return folder_state(build.settings, whole_path);
  const Hash hash = build.engine.file_hashes().of(path);
  // It may only be too large to hash.
  return hash == FileHashes::unreadable() ? hash_values(stamp_of(whole_path)) : hash;
}

Names search_path() {
  Names folders = split(environment_value("PATH"), ':');
  for (std::string& folder : folders) folder = normal_path(folder);
  return folders;
}

/// A folder as it was named, and as the kernel names it.
struct Place {
  explicit Place(const std::string& path) : named(path), real(real_path(path)) {}

  bool holds(const std::string& path) const { return is_within(path, named) || is_within(path, real); }
  std::string path_to(const std::string& path) const {
    return relative_path(path, is_within(path, named) ? named : real);
  }

  std::string named;
  std::string real;
};

/// Gives each file that counts a name that is the same in any clone.
class ReadNamer {
 public:
  explicit ReadNamer(const ProjectSettings& project)
      : root_(project.root),
        checkout_(project.checkout),
        state_(project.state),
        mirror_(staged_tree_folder(project.state)) {
    const Names installed = split(system_folders, ' ');
    // A project under /usr/src has its neighbours there too.
    std::copy_if(installed.begin(), installed.end(), std::back_inserter(left_out_),
                 [&](const std::string& folder) { return !is_within(root_.real, folder); });
  }

  /// Nothing for one that does not count.
  std::optional<std::string> name_of(const std::string& path) const {
    if (has_part(path, "__pycache__") || has_part(path, ".git/objects") || has_part(path, ".git/lfs"))
      return std::nullopt;
    if (mirror_.holds(root_.named) && mirror_.holds(path))
      return is_within(path, mirror_.named) ? relative_path(path, root_.named) : relative_path(path, root_.real);
    if (state_.holds(path)) return std::nullopt;
    // The mirror of git's index links to the checkout for whatever is the same there.
    if (checkout_.holds(path)) return checkout_.path_to(path);
    if (is_within(checkout_.real, path)) return std::nullopt;

    const std::string name = checkout_.path_to(path);
    if (repository_ && is_within(path, *repository_)) return name;
    const auto holds_it = [&](const std::string& folder) { return is_within(path, folder); };
    // Programs keep their own settings and caches in hidden folders.
    if (std::any_of(left_out_.begin(), left_out_.end(), holds_it) || is_hidden(name)) return std::nullopt;
    const bool is_near = split(path, '/').at(1) == split(checkout_.real, '/').at(1);
    return is_near ? name : path;
  }

  /// Where a program was sought in vain says nothing of it, and differs from one machine to the next.
  bool is_on_search_path(const std::string& name) const {
    return contains(search_path_, folder_of(normal_path(join_path(checkout_.real, name))));
  }

 private:
  Place root_;
  Place checkout_;
  Place state_;
  Place mirror_;
  std::optional<std::string> repository_ = find_repository(checkout_.real);
  Names search_path_ = search_path();
  Names left_out_;
};

class ReadRecorder {
 public:
  ReadRecorder(Build& build, const ProgramCall& call) : build_(build), call_(call), namer_(build.settings) {}

  void note(const FileUse& use) {
    const auto name = namer_.name_of(use.path);
    if (!name || is_made_by_it(*name) || (call_.is_own_output && call_.is_own_output(*name, build_.settings.output)))
      return;
    using enum FileUse::Kind;
    if (use.kind == read || use.kind == list) {
      const std::string path = use.kind == list ? *name + "/." : *name;
      if (visits_.try_emplace(path, Visits{0, visits_.size()}).first->second.count++ == 0) seen_[path] = sight_of(path);
    } else if (entry_at(use.path) != EntryKind::folder) {
      changed_by_it_.insert({*name, (folder_of(*name).empty() ? "." : folder_of(*name)) + "/."});
      if (use.kind != change) made_.insert(*name);
    }
  }

  void finish(ProgramRun& run) {
    run.visits = std::move(visits_);
    for (const auto& [path, before] : seen_) {
      const Sight after = sight_of(path);
      // What it keeps for itself, such as a log, counts as it was left.
      if (after != before && !changed_by_it_.contains(path) && !is_made_by_it(path)) run.can_be_cached = false;
      if (after.second != Hash{} || !namer_.is_on_search_path(path))
        run.reads.push_back({seen_read(path), after.second});
    }
  }

 private:
  /// The stamp shows a file that was changed and then changed back.
  using Sight = std::pair<std::optional<FileStamp>, Hash>;

  Sight sight_of(const std::string& path) const {
    return {stamp_of(join_path(build_.settings.root, path)), state_at(build_, path)};
  }

  bool is_made_by_it(std::string path) const {
    while (path.size() > 1 && !made_.contains(path)) path = folder_of(path);
    return made_.contains(path);
  }

  Build& build_;
  const ProgramCall& call_;
  ReadNamer namer_;
  std::map<std::string, Sight> seen_;
  std::map<std::string, Visits> visits_;
  std::set<std::string> changed_by_it_;
  std::set<std::string> made_;  ///< Afresh, so that what it later reads there is its own.
};

std::optional<std::vector<Read>> load_reads(const Build& build, const std::string& name) {
  const auto blob = Hash::from_hex(name);
  const auto bytes = blob ? build.engine.blobs().find(*blob) : std::nullopt;
  return bytes ? std::optional(from_bytes<std::vector<Read>>(*bytes)) : std::nullopt;
}

/// Whether all the reads in the list of that name hold.
bool list_holds(Build& build, const std::string& name) {
  const auto reads = load_reads(build, name);
  // A later run of the program may store it again.
  if (!reads) distrust_looks();
  const auto holds = [&](const Read& read) { return state_at(build, read.id.name()) == read.hash; };
  return reads && std::all_of(reads->begin(), reads->end(), holds);
}

const KeptUnit program_reads_unit("program's reads", list_holds);

struct LentPrograms {
  Build* build = nullptr;
};

}  // namespace

void lend_programs(Build& build) {
  build.engine.lend(LentPrograms{&build});
  build.engine.provide(program_read, [&build](const std::string& name) {
    return build.get(program_reads_unit, name) ? Hash::from_hex(name).value_or(Hash{}) : Hash{};
  });
}

ProgramRun run_project_program(Build& build, const ProgramCall& call) {
  ReadRecorder recorder(build, call);
  ProgramOptions options{.withheld = "BAKEWELL_CACHE", .input = call.input};
  // Python would take a stale compiled module for one that was saved again within the second.
  options.variables = {"PYTHONDONTWRITEBYTECODE=1"};
  // On Windows it would read the facts in the desk's own code page.
  options.variables.emplace_back("PYTHONUTF8=1");
  // A shell looks at these two, and would then depend on where Bakewell was started.
  for (const char* name : {"PWD=", "OLDPWD="}) options.variables.push_back(name + build.settings.root);
  if (call.is_traced) options.on_file_use = [&](const FileUse& use) { recorder.note(use); };
  ProgramRun run{run_program(call.command, build.settings.root, call.time_limit_s, options)};
  recorder.finish(run);
  if (!run.can_be_cached) build.has_outrun_program = true;
  if (call.is_traced && !run.result.was_traced && run.result.failure.empty()) {
    run.can_be_cached = false;
    build.has_untraced_program = true;
  }
  return run;
}

ProgramResult run_project_program(StepContext& step, const ProgramCall& call) {
  ProgramRun run = run_project_program(*step.borrow<LentPrograms>().build, call);
  if (!run.can_be_cached) step.mark_failed();
  if (!run.reads.empty()) {
    const Hash list = step.store(to_bytes(run.reads));
    step.saw(program_read(list.hex()), list);
  }
  return std::move(run.result);
}

Provenance provenance_of(const BlobStore& blobs, const ProgramRun& run) {
  if (run.reads.empty()) return {.can_be_cached = run.can_be_cached};
  const Hash list = blobs.put(to_bytes(run.reads));
  return {{{program_read(list.hex()), list}}, {list}, run.can_be_cached};
}

std::vector<Read> program_reads_behind(const Build& build, const std::vector<Read>& step_reads) {
  std::vector<Read> reads;
  for (const Read& read : step_reads) {
    if (read.id.is(program_read)) append(reads, load_reads(build, read.id.name()).value_or(std::vector<Read>{}));
  }
  return reads;
}

std::vector<Read> project_files_among(const ProjectSettings& project, const std::vector<Read>& program_reads) {
  std::vector<Read> files;
  for (const auto& [id, hash] : program_reads) {
    const std::string path = id.name();
    if (stays_inside(path) && !is_hidden(path) && hash != Hash{} && stamp_of(join_path(project.root, path)))
      files.push_back({file_read(path), hash});
  }
  return files;
}

Names files_named_in(const ProjectSettings& project, const Names& command) {
  Names files;
  for (const std::string& word : command) {
    const std::string path = normal_path(word);
    if (&word == &command.front() && is_absolute_anywhere(path) && command.size() > 1) continue;
    if (!has_wildcard(path) && is_file(join_path(project.root, path))) files.push_back(path);
  }
  return files;
}

}  // namespace bakewell
