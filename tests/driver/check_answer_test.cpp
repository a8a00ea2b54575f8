#include "driver/check_answer.h"

#include "core/errors.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A check's answer is taken whole or not at all") {
  const AssetIds asked{AssetId::from_text("mesh/a"), AssetId::from_text("mesh/b")};
  const auto answers = read_check_answer(
      "\xEF\xBB\xBF"
      R"({"findings": [{"asset": "mesh/a", "message": "Bad."}]})"
      "\r\n",
      asked);
  CHECK(answers.at(asked[0]).at(0).message == "Bad.");
  CHECK(answers.at(asked[1]).empty());
  for (const char* output :
       {"", "[]", "{}", R"({"findings": null})", R"(debug {"findings": []})", R"({"findings": [7]})",
        R"({"findings": [{"asset": "mesh/a"}]})", R"({"findings": [{"asset": "mesh/a", "message": "Bad.", "fix": 1}]})",
        R"({"findings": [{"asset": "a", "message": "Bad."}]})"}) {
    INFO(output);
    CHECK_THROWS_AS(read_check_answer(output, asked), FormatError);
  }
}

}  // namespace bakewell
