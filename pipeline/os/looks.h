#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "os/files.h"
#include "os/real_files.h"
#include "os/system_files.h"

// Every function of os/ that asks the file system a question does so through here. The thread's observer is told of
// the question and of the answer, so that a later process can tell whether the answer still holds.

namespace bakewell {

struct FileLook {
  enum class Kind : char {
    stamp,         ///< Which file is there, and when it was last changed.
    presence,      ///< Only whether a file, a folder or nothing is there.
    entry,         ///< The same, but a link is not followed.
    listing,       ///< The names in a folder, less the hidden ones. The path ends in `/.`.
    full_listing,  ///< With them.
    destination,   ///< The path with every link resolved.
  };

  Kind kind = Kind::stamp;
  std::string path;
  uint64_t answer = 0;     ///< A digest. 0 if there was no answer.
  uint64_t shortcut = 0;   ///< A digest of one `stat`. While that stays the same, so does the answer.
  bool is_settled = true;  ///< False for something so new that it could change again and keep its shortcut.
  uint64_t inode = 0;
};

/// It may be called on several threads at once.
class LookObserver {
 public:
  LookObserver() = default;
  LookObserver(const LookObserver&) = delete;
  LookObserver& operator=(const LookObserver&) = delete;
  virtual ~LookObserver() = default;

  virtual void saw(const FileLook& look) = 0;
  /// What was seen may change and leave no mark on any file, as when a drive fails for a while.
  virtual void distrust() = 0;
};

/// That of this thread. Null if there is none.
LookObserver* look_observer();
void distrust_looks();

/// Gives this thread an observer, or none, for as long as it lives.
class ObservingLooks {
 public:
  explicit ObservingLooks(LookObserver* observer);
  ObservingLooks(const ObservingLooks&) = delete;
  ObservingLooks& operator=(const ObservingLooks&) = delete;
  ~ObservingLooks();

 private:
  LookObserver* outer_;
};

/// The looks behind an answer that is kept in memory. Whoever is given that answer later must `repeat` them.
/// For one thread at a time.
class LookMemo : public LookObserver {
 public:
  void saw(const FileLook& look) override { looks_.push_back(look); }
  void distrust() override { is_trusted_ = false; }

  void repeat() const;
  const std::vector<FileLook>& looks() const { return looks_; }

 private:
  std::vector<FileLook> looks_;
  bool is_trusted_ = true;
};

/// The stamps that `look_at` gives for what is not a regular file.
inline constexpr FileStamp nothing_there{-1};
inline constexpr FileStamp some_folder{-2};

/// `kind` is `stamp` or `presence`, and says how much of the result the caller may use.
FileStamp look_at(FileLook::Kind kind, const std::string& path);
EntryKind look_at_entry(const std::string& path);
std::string look_at_destination(const std::string& path);

struct FolderContents {
  uint64_t inode = 0;  ///< 0 if there is no such folder.
  std::vector<FolderEntry> entries;
};

/// `kind` is `listing` or `full_listing`. Nothing if the folder cannot be listed.
std::optional<FolderContents> look_into(FileLook::Kind kind, const std::string& folder);

/// Asks once more, and tells no observer.
FileLook look_again(FileLook::Kind kind, const std::string& path);

/// The stamp of a file that this process has just written. It tells no observer.
FileStamp stamp_of_own_file(const std::string& path);

/// Takes the shortcuts of many entries of one folder, which is quicker than by their whole paths.
class ShortcutTaker {
 public:
  explicit ShortcutTaker(const std::string& folder);

  /// 0 if only a look can tell.
  uint64_t shortcut(FileLook::Kind kind, const char* name) const;

 private:
  OpenFolder folder_;
  bool is_out_of_reach_;
};

}  // namespace bakewell
