#pragma once

#include <string_view>

#include "formats/links/file_links.h"

namespace bakewell {

// The packages that an Unreal project names outside its packages. Each link's path is a package's name.

/// Of a file such as `Config/DefaultEngine.ini`.
FileLinks read_unreal_settings(std::string_view bytes);

/// Of a file of C++.
FileLinks read_unreal_source(std::string_view bytes);

}  // namespace bakewell
