#include "farm/slurm.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A job on another cluster is asked after there") {
  CHECK(cancel_command(parse_job_id("42\n").value_or(JobId{})) == Names{"scancel", "42"});
  CHECK(cancel_command(parse_job_id("42;north\n").value_or(JobId{})) == Names{"scancel", "--clusters=north", "42"});
  CHECK(!parse_job_id(""));
}

}  // namespace bakewell
