#include "core/encoding.h"
#include "core/text.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("Text is read from UTF-8, UTF-16 and Windows-1252") {
  using namespace std::string_literals;
  CHECK(to_utf8("\xEF\xBB\xBFé") == "é");
  CHECK(to_utf8("\xFF\xFE\xE9\x00\x3D\xD8\x8C\xDE"s) == "é🚌");
  CHECK(to_utf8("\xFE\xFF\x00\xE9\xD8\x3D\xDE\x8C"s) == "é🚌");
  CHECK(to_utf8("caf\xE9") == "café");
  CHECK(to_utf8("\x80\x93\x94") == "€“”");
  CHECK(to_utf8("").empty());
}

TEST_CASE("What is no character costs only itself") {
  using namespace std::string_literals;
  CHECK(to_utf8("x\x81y") == "x\uFFFDy");
  CHECK(to_utf8("\xFF\xFE\x3D\xD8x\0"s) == "\uFFFDx");
  CHECK(to_utf8("\xFF\xFEx\0y"s) == "x");
}

TEST_CASE("A document that could be read in two ways is refused") {
  using namespace std::string_literals;
  CHECK(decode_document("caf\xE9 # Ann\x92s") == "café # Ann’s");
  CHECK(mentions(cause_of_refusal([] { decode_document("café\n\n# Ann\x92s"); }), "line 3"));
  CHECK(mentions(cause_of_refusal([] { decode_document("\xEF\xBB\xBF# Ann\x92s"); }), "line 1"));
  CHECK(mentions(cause_of_refusal([] { decode_document("x\0\xE9\0"s); }), "UTF-16 with no byte-order mark"));
}

TEST_CASE("Each name in a path has its own encoding") { CHECK(path_to_utf8("café/th\xE9.obj") == "café/thé.obj"); }

TEST_CASE("Letter case is folded one letter for one, in any script") {
  CHECK(folded_case("CAFÉ Ж Σ Ա") == "café ж σ ա");
  CHECK(folded_case("Straße") != folded_case("Strasse"));
  CHECK(folded_case("İ") != folded_case("i"));
  CHECK(folded_case("X\xE9Y") == "x\xE9y");
}

TEST_CASE("Base64 reads back, however it is broken into lines or padded") {
  CHECK(to_base64("fooba") == "Zm9vYmE=");
  CHECK(from_base64("Zm9v\r\nYmE") == "fooba");
  Dice dice(1);
  for (std::string bytes; bytes.size() < 100; bytes += static_cast<char>(dice.below(256)))
    CHECK(from_base64(to_base64(bytes)) == bytes);
}

TEST_CASE("Printable text keeps every script, and shows what would steer a terminal or break XML") {
  CHECK(printable("caf\xC3\xA9\t\xE6\x9C\xA8") == "caf\xC3\xA9\t\xE6\x9C\xA8");
  CHECK(printable("\x1B[2J \xC2\x9B \xEF\xBF\xBE \x9B") == R"(\x1B[2J \u009B \uFFFE \x9B)");
  CHECK(printable({'\xE2', '\x80', '\xAE'}) == R"(\u202E)");
}

}  // namespace bakewell
