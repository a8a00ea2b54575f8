#pragma once

#include <string>
#include <vector>

#include "assets/build.h"
#include "core/json.h"
#include "report/attachment.h"

// What the page shows of each asset. page/data/fields.ts lists the fields.

namespace bakewell {

/// What one unit says of one asset. The page merges all that have the same id.
struct Exhibit {
  std::string fields;  ///< A JSON object.
  std::vector<Attachment> attachments;

  // For a saved page, which has no room for everything.
  double concern = 0;  ///< Of those with no finding, the greater is kept first.
  Box area;            ///< It is kept as if the findings here were its own.
  AssetIds worn;       ///< Their models are kept with it.
};

/// By id. There are none unless the build `is_for_page`.
inline constexpr Index<Kept<Exhibit>> exhibits_index{"exhibits"};
/// By id, what to hand to `Presenter::exhibit_later`.
inline constexpr Index<std::string> later_exhibits_index{"later exhibits"};

class ExhibitWriter {
 public:
  explicit ExhibitWriter(AssetId id) : id_(std::move(id)) {}

  /// Gives its key, for a field.
  std::string attach(Attachment attachment);
  std::string attach_json(Shelf shelf, const Json& document);

  /// As an entry of the unit that is running. It puts nothing if there are no fields.
  void put(Build& build) &&;

  Json fields = Json::object();
  Exhibit exhibit;

 private:
  AssetId id_;
};

/// `[x0, y0, x1, y1]`.
Json box_json(const Box& box);

}  // namespace bakewell
