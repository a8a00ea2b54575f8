#pragma once

#include "core/finding.h"

namespace bakewell {

Findings report_source_fault(const Subject& subject, const SourceFault& fault);

}  // namespace bakewell
