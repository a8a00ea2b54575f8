#include "tests/support/blender.h"

#include "core/groups.h"
#include "core/paths.h"
#include "os/system.h"

namespace bakewell {

ProgramResult run_in_blender(const Scratch& project, const std::string& script, const Names& arguments) {
  // With a plain PATH, as Debian's Blender takes the first Python that it finds there.
  Names command{"env",
                "-i",
                "PATH=/usr/bin:/bin",
                "HOME=" + project.root(),
                "blender",
                "--background",
                "--factory-startup",
                "--python-exit-code",
                "1",
                "--python",
                join_path(BAKEWELL_SOURCE_DIR, "tests/blender/" + script),
                "--",
                program_folder() + "/bakewell"};
  append(command, arguments);
  return run_program(command, project.root(), 600);
}

}  // namespace bakewell
