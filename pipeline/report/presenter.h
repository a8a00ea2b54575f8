#pragma once

#include <optional>
#include <string>

#include "assets/asset_kind.h"

namespace bakewell {

class ExhibitWriter;
class Preview;

/// The role of a kind that shows users what it has built.
class Presenter {
 public:
  Presenter() = default;
  Presenter(const Presenter&) = delete;
  Presenter& operator=(const Presenter&) = delete;
  virtual ~Presenter() = default;

  // For the page.

  /// In the unit that has made one of its assets, which therefore has its facts.
  virtual void exhibit(Build& /*build*/, const Asset& /*asset*/, ExhibitWriter& /*writer*/) const {}
  /// In a unit of its own, once the tasks are over, for each entry of `later_exhibits_index`.
  virtual void exhibit_later(Build& /*build*/, const AssetId& /*id*/, const std::string& /*entry*/,
                             ExhibitWriter& /*writer*/) const {}
  /// Before those, as one unit: the time for what only the whole project can tell.
  virtual void exhibit_rest(Build& /*build*/) const {}

  virtual void add_to_preview(Build& /*build*/, Preview& /*preview*/) const {}
  /// A line on how one of its assets differs from its published form, which is about to be replaced. It has no facts
  /// unless this run has made it.
  virtual std::optional<std::string> describe_update(const Build& /*build*/, const Asset& /*asset*/) const {
    return {};
  }
};

}  // namespace bakewell
