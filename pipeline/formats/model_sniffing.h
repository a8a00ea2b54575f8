#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

namespace bakewell {

using ReadAt = std::function<void(int64_t offset, char* into, size_t count)>;

/// Whether a model holds clips and no mesh, by the keywords of its format. It reads no further than it must, which for
/// most meshes is a few kilobytes. A file that is damaged, or is no model, does not.
bool holds_only_clips(const std::string& path, int64_t size, const ReadAt& read);

}  // namespace bakewell
