#pragma once

#include <optional>
#include <string>

#include "assets/asset_kind.h"

namespace bakewell {

class Page;
class Preview;

/// The role of a kind that shows users what it has built.
class Presenter {
 public:
  Presenter() = default;
  Presenter(const Presenter&) = delete;
  Presenter& operator=(const Presenter&) = delete;
  virtual ~Presenter() = default;

  virtual void add_to_page(Build& /*build*/, Page& /*page*/) const {}
  virtual void add_to_preview(Build& /*build*/, Preview& /*preview*/) const {}
  /// A line on how one of its assets differs from its published form, which is about to be replaced. It has no facts
  /// unless this run has made it.
  virtual std::optional<std::string> describe_update(const Build& /*build*/, const Asset& /*asset*/) const {
    return {};
  }
};

}  // namespace bakewell
