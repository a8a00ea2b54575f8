#pragma once

#include <memory>
#include <optional>

#include "core/text.h"

namespace bakewell {

/// Hears from the system which entries of some folders something has happened to.
class FolderListener {
 public:
  FolderListener();
  /// With `by_trees`, one watch serves a folder and all below it. Only Windows can do that, and it must, as nobody can
  /// rename a folder there while one inside it is watched.
  explicit FolderListener(bool by_trees);
  FolderListener(const FolderListener&) = delete;
  FolderListener& operator=(const FolderListener&) = delete;
  ~FolderListener();

  /// To what lies directly in that folder, and perhaps below. Returns false if a change there may go unheard: on a
  /// network drive, on a Windows drive under WSL, or past the system's limit on watches.
  bool listen_to(const std::string& folder);
  /// And to every folder below it. One that is made again under the same name is another.
  void stop_listening_to(const std::string& folder);

  /// Sleeps until there is something to take.
  void wait();
  /// The paths that have been heard of since the last call, sorted. Nothing if there were so many that the system may
  /// have dropped some.
  std::optional<Names> take_paths();

 private:
  struct Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace bakewell
