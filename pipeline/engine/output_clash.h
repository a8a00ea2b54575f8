#pragma once

#include <string>
#include "core/ids.h"

namespace bakewell {

/// Why Bakewell may not write or remove something in the output folder.
struct OutputClash {
  enum class Kind {
    foreign_file,   ///< Bakewell did not write what is there.
    obstacle,       ///< `other` is a link or a folder where the file must go, or a file where its folder must.
    source,         ///< The asset `other` is made from it. That is empty for one of the project's own files.
    other_output,   ///< The asset `other` would write there too.
    altered_file,   ///< It is to be withdrawn, but someone has changed it.
    foreign_index,  ///< This and the next stop all publishing.
    other_project,  ///< `other` is that project's folder, if it is known.
  };

  Kind kind = Kind::foreign_file;
  AssetId asset;
  std::string path;  ///< From the project's folder.
  std::string other;
};

/// An output that was left as it is, as another program has it open.
struct HeldOutput {
  AssetId asset;
  std::string path;  ///< From the project's folder.
};

}  // namespace bakewell
