#pragma once

#include <string_view>

// What esbuild makes of page/. cmake/page.cmake writes their definitions.

namespace bakewell {

std::string_view page_script();
std::string_view page_style();

}  // namespace bakewell
