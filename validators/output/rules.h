#pragma once

#include <string>
#include "core/finding.h"

namespace bakewell {

Finding report_step_differs(const Subject& subject, const std::string& step);
Finding report_output_differs(const Subject& subject, const std::string& path, bool is_there);

}  // namespace bakewell
