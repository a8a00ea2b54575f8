#pragma once

#include <cstddef>

namespace bakewell {

/// Has the system supply the pages of some memory now, and not at their first use. It changes no byte.
void map_pages(void* memory, size_t bytes);

}  // namespace bakewell
