#pragma once

#include <string>
#include <vector>

#include "core/geometry.h"

// Pieces of HTML and SVG.

namespace bakewell {

/// Text that stays text in XML or HTML, in an element or in a quoted attribute.
std::string markup_text(const std::string& text);

/// A grey picture as a `data:` URI. Shades run from 0 to 1.
std::string picture_uri(int width, const std::vector<double>& shades);

/// An SVG element with a tooltip.
std::string titled(const std::string& tag, const std::string& attributes, const std::string& title);
/// The attributes that place an SVG `rect` or `image`.
std::string rectangle_attributes(const Box& box);
/// The value of an SVG `points` attribute.
std::string points_text(const std::vector<Vec2>& points);

}  // namespace bakewell
