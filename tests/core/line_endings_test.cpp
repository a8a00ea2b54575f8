#include "core/line_endings.h"

#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A text has the same two forms, whichever line endings it came with") {
  for (const char* text : {"a\nb\n", "a\r\nb\r\n", "a\r\nb\n"})
    CHECK(with_each_line_ending(text) == Names{"a\nb\n", "a\r\nb\r\n"});
  CHECK(has_hash_but_for_line_endings("a\r\n", hash_bytes("a\n")));
  CHECK(has_hash_but_for_line_endings("a\n", hash_bytes("a\r\n")));
  CHECK_FALSE(has_hash_but_for_line_endings("a\n", hash_bytes("a")));
}

TEST_CASE("In a binary file, what looks like a line ending is content") {
  const std::string start(1, '\0');
  CHECK(has_hash_but_for_line_endings(start + "\n", hash_bytes(start + "\n")));
  CHECK_FALSE(has_hash_but_for_line_endings(start + "\r\n", hash_bytes(start + "\n")));
  CHECK(with_each_line_ending(std::string(100000, '\n') + start).empty());
}

}  // namespace bakewell
