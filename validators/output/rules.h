#pragma once

#include <string>

#include "core/finding.h"

namespace bakewell {

/// `cause` completes "It cannot be written, as ...".
Findings report_unfit_export(const Subject& subject, const std::string& cause);
Finding report_step_differs(const Subject& subject, const std::string& step);
Finding report_output_differs(const Subject& subject, const std::string& path, bool is_there);

}  // namespace bakewell
