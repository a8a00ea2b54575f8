#pragma once

#include <memory>

#include "core/text.h"

namespace bakewell {

/// Hears from the system that something has happened in some folders. It does not tell what.
class FolderListener {
 public:
  FolderListener();
  FolderListener(const FolderListener&) = delete;
  FolderListener& operator=(const FolderListener&) = delete;
  ~FolderListener();

  /// To what lies directly in those folders, in place of any before. Returns false if a change there may go unheard: on
  /// a network drive, on a Windows drive under WSL, or past the system's limit on watches.
  bool listen_to(const Names& folders);

  /// Sleeps until something has happened since `listen_to` or the last wait.
  void wait();

 private:
  struct Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace bakewell
