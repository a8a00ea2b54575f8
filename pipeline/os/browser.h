#pragma once

#include <string>

namespace bakewell {

/// Asks the desktop to open an address, and does not wait. The browser outlives this process. Returns whether there was
/// anything to ask.
bool open_in_browser(const std::string& address);

}  // namespace bakewell
