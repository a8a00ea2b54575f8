#pragma once

#include <optional>
#include <string>

#include "formats/worker_messages.h"
#include "os/files.h"

namespace bakewell {

/// Reads the files that a model refers to, and notes each in the reply as a dependency, present or not.
class SideFiles {
 public:
  SideFiles(const ModelRequest& request, ModelReply& reply) : request_(request), reply_(reply) {}

  /// `path` is from the project's folder.
  std::optional<std::string> read(const std::string& path) {
    const std::string normal = normal_path(path);
    if (normal == request_.path) return request_.bytes;
    // An absolute path would make the result depend on the machine.
    if (is_absolute_anywhere(normal)) return std::nullopt;
    try {
      auto bytes = read_file(join_path(request_.root, normal));
      reply_.side_files.push_back({normal, bytes ? hash_bytes(*bytes) : Hash{}});
      return bytes;
    } catch (const FormatError& error) {
      reply_.side_files.push_back({normal, {}, error.what()});
      return std::nullopt;
    }
  }

 private:
  const ModelRequest& request_;
  ModelReply& reply_;
};

}  // namespace bakewell
