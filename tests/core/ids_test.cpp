#include "core/ids.h"

#include <type_traits>

#include "tests/support/testing.h"

namespace bakewell {

static_assert(!std::is_convertible_v<std::string, AssetId>);
static_assert(!std::is_convertible_v<ReadId, AssetId>);

TEST_CASE("An id's kind is its whole first word, and its name is all the rest") {
  const AssetId id = IdKind("road")("old_town/12");
  CHECK(id.text() == "road/old_town/12");
  CHECK(id.name() == "old_town/12");
  CHECK(id.is(IdKind("road")));
  CHECK(!AssetId::from_text("roadside/12").is(IdKind("road")));
  CHECK(!AssetId{}.is(IdKind("road")));

  const ReadId read = ReadId::from_text("file:content/a:b.png");
  CHECK(read.is(ReadKind("file")));
  CHECK(read.name() == "content/a:b.png");
}

}  // namespace bakewell
