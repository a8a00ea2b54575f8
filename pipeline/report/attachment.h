#pragma once

#include <map>
#include <mutex>
#include <string>

#include "engine/engine.h"

// What the page fetches only when it needs it: pictures, models, textures and lists of points. A build only notes how
// each is to be made, so a project of 100,000 assets costs no picture that nobody looks at.

namespace bakewell {

/// A saved page has room for so much of each of these.
enum class Shelf { pictures, lines, models, far_world, near_world, unsaved };

struct Attachment {
  Shelf shelf = Shelf::models;
  std::string kind;
  std::string recipe;  ///< As `to_bytes` gives it. It must differ wherever the result would.

  /// By which the page asks for it.
  std::string key() const;
};

class AttachmentMaker;

/// Defining one registers it.
class AnyAttachmentKind {
 public:
  AnyAttachmentKind(const AnyAttachmentKind&) = delete;
  AnyAttachmentKind& operator=(const AnyAttachmentKind&) = delete;
  virtual ~AnyAttachmentKind() = default;

  static const AnyAttachmentKind& named(const std::string& name);

  virtual std::string make(AttachmentMaker& maker, const std::string& recipe) const = 0;

  const char* const name;

 protected:
  explicit AnyAttachmentKind(const char* of_name) noexcept;
};

template <class Recipe>
class AttachmentKind : public AnyAttachmentKind {
 public:
  using Function = std::string (*)(AttachmentMaker&, const Recipe&);

  AttachmentKind(const char* of_name, Function function) noexcept : AnyAttachmentKind(of_name), function_(function) {}

  Attachment operator()(Shelf shelf, const Recipe& recipe) const { return {shelf, name, to_bytes(recipe)}; }

  std::string make(AttachmentMaker& maker, const std::string& recipe) const override {
    return function_(maker, from_bytes<Recipe>(recipe));
  }

 private:
  Function function_;
};

/// Bytes that are at hand already.
Attachment attachment_of_bytes(Shelf shelf, const std::string& bytes);
/// A blob of the cache, which a step must have stored.
Attachment attachment_of_blob(Shelf shelf, const Hash& blob);

/// Safe on any thread.
class AttachmentMaker {
 public:
  AttachmentMaker(Engine& of_engine, int texture_pixels) : engine(of_engine), most_texture_pixels(texture_pixels) {}

  /// Throws BlobLost if the cache has lost what it is made from.
  std::string make(const Attachment& attachment);
  /// The same, for a small one that many others are made from.
  std::string make_once(const Attachment& attachment);

  Engine& engine;
  const int most_texture_pixels;  ///< Along a side.

 private:
  std::mutex mutex_;
  std::map<std::string, std::string> made_;
};

}  // namespace bakewell
