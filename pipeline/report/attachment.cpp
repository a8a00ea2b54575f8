#include "report/attachment.h"

#include <cassert>

namespace bakewell {
namespace {

constexpr size_t key_digits = 20;
constexpr size_t most_remembered = 200;

std::map<std::string, const AnyAttachmentKind*>& attachment_kinds() {
  static std::map<std::string, const AnyAttachmentKind*> kinds;
  return kinds;
}

std::string as_they_are(AttachmentMaker& /*maker*/, const std::string& bytes) { return bytes; }

std::string from_cache(AttachmentMaker& maker, const Hash& blob) { return maker.engine.blobs().get(blob); }

const AttachmentKind bytes_attachment("bytes", as_they_are);
const AttachmentKind blob_attachment("blob", from_cache);

}  // namespace

std::string Attachment::key() const { return hash_values(kind, recipe).hex().substr(0, key_digits); }

AnyAttachmentKind::AnyAttachmentKind(const char* of_name) noexcept : name(of_name) {
  [[maybe_unused]] const bool is_new = attachment_kinds().emplace(name, this).second;
  assert(is_new);
}

const AnyAttachmentKind& AnyAttachmentKind::named(const std::string& name) { return *attachment_kinds().at(name); }

Attachment attachment_of_bytes(Shelf shelf, const std::string& bytes) { return bytes_attachment(shelf, bytes); }

Attachment attachment_of_blob(Shelf shelf, const Hash& blob) { return blob_attachment(shelf, blob); }

std::string AttachmentMaker::make(const Attachment& attachment) {
  return AnyAttachmentKind::named(attachment.kind).make(*this, attachment.recipe);
}

std::string AttachmentMaker::make_once(const Attachment& attachment) {
  const std::string key = attachment.key();
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = made_.find(key); found != made_.end()) return found->second;
  }
  std::string bytes = make(attachment);
  const std::lock_guard lock(mutex_);
  if (made_.size() >= most_remembered) made_.clear();
  return made_[key] = std::move(bytes);
}

}  // namespace bakewell
