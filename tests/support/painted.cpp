#include "tests/support/painted.h"

#include <fmt/format.h>

#include "core/paths.h"
#include "formats/png_writer.h"

namespace bakewell {

void write_painted(const Scratch& project, const std::string& path, const std::string& texture, double size_m) {
  const std::string library = without_extension(path) + ".mtl";
  project.write(library, "newmtl m\nmap_Kd " + texture + "\n");
  project.write(
      path, fmt::format("mtllib {0}\nv 0 0 0\nv {1} 0 0\nv 0 {1} 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl m\nf 1/1 2/2 3/3\n",
                        file_name_of(library), size_m));
}

std::string grey_png(int grey, int side) {
  return write_png({side, side,
                    std::vector<uint16_t>(static_cast<size_t>(side) * static_cast<size_t>(side),
                                          static_cast<uint16_t>(257 * grey))});
}

}  // namespace bakewell
