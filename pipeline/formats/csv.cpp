#include "formats/csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/encoding.h"
#include "core/errors.h"
#include "core/groups.h"
#include "core/limits.h"
#include "core/text.h"

namespace bakewell {
namespace {

constexpr std::string_view no_break_space = "\xC2\xA0";

/// Not `#12,…`, which is a name, nor a spreadsheet's `#N/A,…`.
bool is_comment(const std::string& line) {
  return line.starts_with("# ") || (line.starts_with('#') && line.find_first_of(",;\t") == std::string::npos);
}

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

[[noreturn]] void refuse_long_row(size_t line) {
  throw FormatError(
      fmt::format("the row on line {} is over {} long, which is the limit; give each point a row of its own", line,
                  size_text(most_csv_row_bytes)));
}

/// Before any of it is copied.
void check_line_lengths(std::string_view bytes) {
  size_t line_start = 0;
  for (size_t at = 0; at < bytes.size(); ++at) {
    if (bytes[at] == '\n' || bytes[at] == '\r') line_start = at + 1;
    if (at >= line_start + most_csv_row_bytes) refuse_long_row(std::count(bytes.begin(), bytes.begin() + at, '\n') + 1);
  }
}

/// A line break between quotes is part of its cell. So that rows keep their line numbers, it leaves an empty row after.
Names rows_of(std::string_view bytes) {
  Names rows;
  size_t open_row = 0;
  bool quoted = false;
  for (std::string& line : split(
           replace_all(replace_all(replace_all(decode_document(bytes), "\r\n", "\n"), "\r", "\n"), no_break_space, " "),
           '\n')) {
    const bool continues = quoted;
    if (continues || !is_comment(line)) quoted = ends_in_quotes(line, quoted);
    if (continues) rows[open_row] += " " + std::exchange(line, "");
    if (continues && rows[open_row].size() > most_csv_row_bytes)
      throw FormatError(
          fmt::format("a quote on line {} is not closed within {}", open_row + 1, size_text(most_csv_row_bytes)));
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
  size_t named = 0;  ///< How many the header has, if there is one.
};

std::optional<Columns> read_header(Names cells) {
  if (cells.front().starts_with('#')) cells.front() = trimmed(cells.front().substr(1));
  const auto column = [&](const std::string& name) {
    const auto is_it = [&](const std::string& cell) {
      return contains(Names{name, name + " (m)", name + " [m]"}, lower_case(cell));
    };
    if (std::count_if(cells.begin(), cells.end(), is_it) > 1)
      throw FormatError("its header has two columns called " + name);
    return static_cast<size_t>(std::find_if(cells.begin(), cells.end(), is_it) - cells.begin());
  };
  if (column("x") == cells.size() || column("y") == cells.size()) return std::nullopt;
  return Columns{column("x"), column("y"), column("z") < cells.size() ? column("z") : ~size_t{0}, cells.size()};
}

/// Tells a decimal mark from one that parts thousands, as far as anything can.
class DecimalMarks {
 public:
  explicit DecimalMarks(char separator) : separator_(separator) {}

  void note(const std::string& cell, size_t line) {
    const size_t at = cell.find_first_of(".,");
    if (at == std::string::npos) return;
    const bool could_be_thousands = cell.size() - at == 4;
    if ((mark_ != 0 && cell[at] != mark_) || (cell[at] == separator_ && could_be_thousands))
      throw FormatError(
          fmt::format("by line {}, at '{}', it is unclear whether a mark parts thousands or decimals; save the numbers "
                      "with decimal points and no other mark",
                      line, cell));
    mark_ = cell[at];
  }

 private:
  char separator_;
  char mark_ = 0;
};

DrawnPoint read_row(const Names& cells, const Columns& columns, size_t line, DecimalMarks& marks) {
  if (columns.named > 0 && cells.size() > columns.named && number_in(cells[columns.named]))
    throw FormatError(fmt::format(
        "line {} has more numbers than the header has columns; if they have decimal commas, part them with semicolons",
        line));
  if (columns.named == 0 && cells.size() > 3)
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
    if (!value || std::abs(*value) > most_coordinate)
      throw FormatError(
          fmt::format("on line {}, {} is '{}', which is not a usable number", line, name, cell.substr(0, 40)));
    marks.note(cell, line);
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
  check_line_lengths(bytes);
  const Names lines = rows_of(bytes);
  // The last row is surely data, where the first may be a title.
  const auto last = std::find_if(lines.rbegin(), lines.rend(), [](const std::string& line) {
    return line.find_first_of("0123456789") != std::string::npos && !is_comment(line);
  });
  if (last == lines.rend()) throw FormatError("it holds no points");
  const char separator = cells_of(*last, '\t').size() > 1 ? '\t' : cells_of(*last, ';').size() > 1 ? ';' : ',';
  std::vector<DrawnPoint> points;
  Columns columns;
  DecimalMarks marks(separator);
  for (size_t line = 0; line < lines.size(); ++line) {
    const Names cells = cells_of(lines[line], separator);
    if (cells.empty()) continue;
    const bool may_be_header = points.empty() && columns.named == 0;
    if (may_be_header) columns = read_header(cells).value_or(columns);
    if (is_comment(lines[line])) continue;
    if (may_be_header) {
      const bool has_number =
          std::any_of(cells.begin(), cells.end(), [](const std::string& cell) { return number_in(cell).has_value(); });
      if (columns.named > 0 || (!has_number && cells.size() < 2)) continue;
      if (!has_number)
        throw FormatError(fmt::format("the header on line {} has no columns called just x and y", line + 1));
    }
    points.push_back(read_row(cells, columns, line + 1, marks));
  }
  if (points.empty()) throw FormatError("it holds no rows of numbers with commas, semicolons or tabs between them");
  return points;
}

}  // namespace bakewell
