#pragma once

#include <functional>
#include <string>

namespace bakewell {

/// Something that a traced program is about to do. It may fail, as when the file is not there.
struct FileUse {
  enum class Kind {
    read,  ///< Or run it, or ask whether it is there.
    list,
    change,  ///< It keeps what was there, as in appending.
    write,   ///< Afresh, or remove it.
    make_folder,
  };

  Kind kind = Kind::read;
  std::string path;  ///< A whole one.
};

/// The program waits until it returns.
using OnFileUse = std::function<void(const FileUse&)>;

}  // namespace bakewell
