#include "formats/survey_names.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A download's masks and counts are told from its heights by their names") {
  for (const char* name : {"dem/ASTGTMV003_N49E011_num.tif", "Copernicus_DSM_10_N50_00_E011_00_WBM.tif",
                           "ALPSMLC30_N035E138_MSK.tif", "18_39_2m_v4.1_count_mt.tif", "a_hillshade.tif.gz"})
    CHECK(is_companion_raster(name));
  for (const char* name : {"ASTGTMV003_N49E011_dem.tif", "N49E011.hgt", "num/amp.tif", "north_slope.tif"})
    CHECK_FALSE(is_companion_raster(name));
}

}  // namespace bakewell
