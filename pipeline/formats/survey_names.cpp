#include "formats/survey_names.h"

#include <set>

#include "core/groups.h"
#include "core/paths.h"
#include "core/text.h"

namespace bakewell {

bool is_raster_file(const std::string& path) {
  return contains(Names{".tif", ".tiff", ".hgt", ".asc", ".img", ".dem", ".bil", ".flt", ".dt0", ".dt1", ".dt2"},
                  extension_of(path));
}

bool is_companion_raster(const std::string& path) {
  // clang-format off
  static const std::set<std::string> last_words{
      "num", "swb", "att",                                                       // ASTER, SRTM and NASADEM
      "edm", "flm", "hem", "wbm", "acm", "ql",                                   // Copernicus
      "amp", "am2", "com", "cov", "lsm", "wam",                                  // TanDEM-X
      "msk", "stk",                                                              // ALOS
      "bitmask", "browse", "count", "countmt", "datamask", "mad", "matchtag",    // ArcticDEM and REMA
      "maxdate", "mindate", "ortho",
      "hillshade", "mask"};
  // clang-format on
  std::string name = lower_case(file_name_of(path));
  if (extension_of(name) == ".gz") name = without_extension(name);
  const std::string stem = replace_all(without_extension(name), "count_mt", "countmt");
  const size_t mark = stem.find_last_of("_.");
  return mark != std::string::npos && last_words.contains(stem.substr(mark + 1));
}

}  // namespace bakewell
