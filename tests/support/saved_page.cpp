#include "tests/support/saved_page.h"

#include <libdeflate.h>

#include <memory>

#include "core/encoding.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

Json data_in_page(const std::string& html, const std::string& id) {
  const std::string opening = R"(<script type="application/json" id=")" + id + R"(">)";
  REQUIRE(mentions(html, opening));
  const size_t start = html.find(opening) + opening.size();
  return parse_json_sorted(html.substr(start, html.find("</script>", start) - start));
}

}  // namespace

SavedPage::SavedPage(const Scratch& project) {
  const Run run = project.run({"report"});
  INFO(run.output << run.errors);
  REQUIRE(run.status == 0);
  html = project.read(".bakewell/report.html");
  catalogue = data_in_page(html, "catalogue");
  attachments_ = data_in_page(html, "attachments");
}

std::string SavedPage::attachment(const Json& key) const {
  REQUIRE(has_attachment(key));
  const std::string packed = from_base64(attachments_.at(key.get<std::string>()).get<std::string>());
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  std::string bytes(size_t{8} << 20U, '\0');
  size_t size = 0;
  REQUIRE(libdeflate_zlib_decompress(inflater.get(), packed.data(), packed.size(), bytes.data(), bytes.size(), &size) ==
          LIBDEFLATE_SUCCESS);
  return bytes.substr(0, size);
}

}  // namespace bakewell
