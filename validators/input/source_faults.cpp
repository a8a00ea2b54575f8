#include "validators/input/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule missing("source-missing", "A source file that is not there.", "Its asset cannot be built.",
                   "Restore or add the file, or correct the path, which starts from the folder of pipeline.yaml.");
const Rule wrong_case("source-case", "A path whose letter case differs from its file's.",
                      "It works on Windows and fails on a Linux build farm.", "Spell the path as the file is spelt.");
const Rule lfs_pointer("source-lfs-pointer", "A Git LFS pointer in place of its file.",
                       "The content itself was never downloaded.", "Run `git lfs pull`.");
const Rule unreadable("source-unreadable", "A source that is empty, damaged, or in a form that Bakewell does not read.",
                      "Its asset cannot be built, and a guess might be wrong without a word.",
                      "Mend what the message names, or export the file again.");

}  // namespace

Findings report_source_fault(const Subject& subject, const SourceFault& fault) {
  switch (fault.kind) {
    case SourceFault::Kind::missing:
      return {missing.found(subject, fmt::format("There is no file {}.", fault.path))};
    case SourceFault::Kind::wrong_case:
      return {
          wrong_case.found(subject, fmt::format("There is no file {}, but there is {}.", fault.path, fault.detail))};
    case SourceFault::Kind::lfs_pointer:
      return {lfs_pointer.found(subject, fmt::format("{} is a Git LFS pointer, not the file itself.", fault.path))};
    case SourceFault::Kind::unreadable:
      break;
  }
  return {unreadable.found(subject, fmt::format("{} cannot be used: {}.", fault.path, fault.detail))};
}

}  // namespace bakewell
