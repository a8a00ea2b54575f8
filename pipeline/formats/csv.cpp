#include "formats/csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/errors.h"
#include "core/groups.h"
#include "core/limits.h"

namespace bakewell {
namespace {

constexpr double farthest = 1e9;

/// A quote in the middle of a cell, as in `6" kerb`, is only a letter.
bool toggles_quotes(const std::string& line, size_t at, bool quoted) {
  const size_t before = at == 0 ? std::string::npos : line.find_last_not_of(' ', at - 1);
  return line[at] == '"' && (quoted || before == std::string::npos ||
                             std::string_view(",;\t\"").find(line[before]) != std::string_view::npos);
}

bool ends_in_quotes(const std::string& line, bool quoted) {
  for (size_t at = line.find('"'); at != std::string::npos; at = line.find('"', at + 1))
    quoted = quoted != toggles_quotes(line, at, quoted);
  return quoted;
}

/// A line break between quotes is part of its cell. So that rows keep their line numbers, it leaves an empty row after.
Names rows_of(std::string_view bytes) {
  Names rows;
  size_t open_row = 0;
  bool quoted = false;
  for (std::string& line : split(replace_all(replace_all(to_utf8(bytes), "\r\n", "\n"), "\r", "\n"), '\n')) {
    const bool continues = quoted;
    if (continues || !line.starts_with('#')) quoted = ends_in_quotes(line, quoted);
    if (continues) rows[open_row] += " " + std::exchange(line, "");
    if (!continues) open_row = rows.size();
    rows.push_back(std::move(line));
  }
  if (quoted) throw FormatError(fmt::format("a quote on line {} is never closed", open_row + 1));
  return rows;
}

Names cells_of(const std::string& line, char separator) {
  Names cells(1);
  bool quoted = false;
  for (size_t at = 0; at < line.size(); ++at) {
    const char letter = line[at];
    if (letter == '"' && toggles_quotes(line, at, quoted)) {
      quoted = !quoted;
    } else if (letter == separator && !quoted) {
      cells.emplace_back();
    } else {
      cells.back() += letter;
    }
  }
  for (std::string& cell : cells) cell = trimmed(cell);
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

/// A comma that is still inside a cell can only be a decimal one.
std::optional<double> number_in(const std::string& cell) { return parse_number(replace_all(cell, ",", ".")); }

struct Columns {
  size_t x = 0;
  size_t y = 1;
  size_t z = 2;
  bool named = false;
};

std::optional<Columns> read_header(const Names& cells) {
  const auto column = [&](const std::string& name) {
    return static_cast<size_t>(
        std::find_if(cells.begin(), cells.end(),
                     [&](const std::string& cell) {
                       return contains(Names{name, name + " (m)", name + " [m]"}, lower_case(cell));
                     }) -
        cells.begin());
  };
  if (column("x") == cells.size() || column("y") == cells.size()) return std::nullopt;
  return Columns{column("x"), column("y"), column("z") < cells.size() ? column("z") : ~size_t{0}, true};
}

DrawnPoint read_row(const Names& cells, const Columns& columns, size_t line) {
  if (!columns.named && cells.size() > 3)
    throw FormatError(
        fmt::format("line {} has {} columns, and no header says which are x, y and z", line, cells.size()));
  if (std::any_of(cells.begin(), cells.end(), [](const std::string& cell) {
        return contains(Names{"total", "totals", "grand total", "sum"}, lower_case(cell));
      }))
    throw FormatError(
        fmt::format("line {} looks like a row of totals and not a point; delete it, or rename the point", line));
  const auto number = [&](size_t column, const char* name) {
    const std::string cell = column < cells.size() ? cells[column] : "";
    const auto value = number_in(cell);
    if (!value || std::abs(*value) > farthest)
      throw FormatError(
          fmt::format("on line {}, {} is '{}', which is not a usable number", line, name, cell.substr(0, 40)));
    return *value;
  };
  DrawnPoint point{{number(columns.x, "x"), number(columns.y, "y")}};
  if (columns.z < cells.size() && !cells[columns.z].empty()) point.z = number(columns.z, "z");
  return point;
}

}  // namespace

std::vector<DrawnPoint> read_csv_points(std::string_view bytes) {
  // Rows may be empty, but not without end.
  if (static_cast<size_t>(std::max(std::count(bytes.begin(), bytes.end(), '\n'),
                                   std::count(bytes.begin(), bytes.end(), '\r'))) > most_points)
    throw FormatError(fmt::format("it has over {} rows, which is the limit", most_points));
  const Names lines = rows_of(bytes);
  // The last row is surely data, where the first may be a title.
  const auto last = std::find_if(lines.rbegin(), lines.rend(), [](const std::string& line) {
    return line.find_first_of("0123456789") != std::string::npos && !line.starts_with('#');
  });
  if (last == lines.rend()) throw FormatError("it holds no points");
  const char separator = cells_of(*last, '\t').size() > 1 ? '\t' : cells_of(*last, ';').size() > 1 ? ';' : ',';
  std::vector<DrawnPoint> points;
  Columns columns;
  for (size_t line = 0; line < lines.size(); ++line) {
    const Names cells = cells_of(lines[line], separator);
    if (cells.empty() || cells.front().starts_with('#')) continue;
    if (points.empty() && !columns.named) {
      columns = read_header(cells).value_or(columns);
      const bool has_number =
          std::any_of(cells.begin(), cells.end(), [](const std::string& cell) { return number_in(cell).has_value(); });
      if (columns.named || (!has_number && cells.size() < 2)) continue;
      if (!has_number)
        throw FormatError(fmt::format("the header on line {} does not name an x and a y column", line + 1));
    }
    points.push_back(read_row(cells, columns, line + 1));
  }
  if (points.empty()) throw FormatError("it holds no points");
  return points;
}

}  // namespace bakewell
