#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "assets/build.h"
#include "os/run_program.h"

namespace bakewell {

// A check's or a bake's program is traced, and its result depends on every file that it read or looked for. The
// system's own files, and hidden folders outside the repository, are left out.

/// A program that a project names.
struct ProgramCall {
  Names command;
  double time_limit_s = 0;
  std::string_view input;
  bool is_traced = true;  ///< Otherwise its `inputs` are taken for all that it reads.
  /// May be empty. Whether a file is made from this program's own result. Both paths are from the project's folder.
  std::function<bool(const std::string& path, const std::string& output_folder)> is_own_output;
};

/// How a program came back to one file.
struct Visits {
  size_t count = 0;
  size_t turn = 0;  ///< How many other files it had been to before.
};

struct ProgramRun {
  ProgramResult result;
  std::vector<Read> reads;  ///< Each is named by its path, which for a folder's list of entries ends in `/.`.
  std::map<std::string, Visits> visits;
  bool can_be_cached = true;  ///< False if it could not be traced, or something changed after it was read.
};

/// Before any step runs.
void lend_programs(Build& build);
ProgramRun run_project_program(Build& build, const ProgramCall& call);
/// The same, for a step, which then depends on all that the program read.
ProgramResult run_project_program(StepContext& step, const ProgramCall& call);

/// One read stands for all of the program's, as many assets' answers may share one long list.
Provenance provenance_of(const BlobStore& blobs, const ProgramRun& run);
/// Those that a step's reads stand for. None if the list is lost.
std::vector<Read> program_reads_behind(const Build& build, const std::vector<Read>& step_reads);
/// Those that are of the project's visible files, as reads of files.
std::vector<Read> project_files_among(const ProjectSettings& project, const std::vector<Read>& program_reads);

/// The words of a command that are files, less an interpreter, which differs from one machine to the next.
Names files_named_in(const ProjectSettings& project, const Names& command);

}  // namespace bakewell
