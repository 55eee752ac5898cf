#include "report/report.hpp"

#include "model/field_notation.hpp"
#include "planner/tuning.hpp"
#include "report/position_fields.hpp"
#include "solver/laws/claim_terms.hpp"

namespace nimber {
namespace {

bool is_sequence(TableFormat format) { return format == TableFormat::list || format == TableFormat::bfile; }

std::string winner_key(const Domain& domain) {
  const std::optional<Side> mover = mover_of(domain);
  return !mover                ? tr("W: the player to move wins. L: loses. D: a draw.")
         : mover == Side::left ? tr("W: Left wins, moving first. L: loses. D: a draw.")
                               : tr("W: Right wins, moving first. L: loses. D: a draw.");
}

std::size_t width_of(std::int64_t number) { return fmt::formatted_size("{}", number); }

std::size_t widest_of(std::span<const std::int64_t> codes) {
  std::int64_t least = 0;
  for (const std::int64_t code : codes) least = code == Cell::kGap ? least : std::min(least, code);
  return std::max(width_of(least), width_of(std::max<std::int64_t>(std::ranges::max(codes), 0)));
}

/// Puts an apostrophe before text that a spreadsheet would take for a formula, a date or a number.
/// With `may_be_number`, a whole number is left as it is.
std::string csv_text(const std::string& text, bool may_be_number) {
  const std::string_view digits = std::string_view(text).substr(text.starts_with('-') ? 1 : 0);
  const bool is_whole = !digits.empty() && std::ranges::all_of(digits, is_digit);
  const bool is_numeric = text.find_first_not_of("0123456789/.:eE- ") == std::string::npos;
  const bool needs_mark = !text.empty() && !(is_whole && may_be_number) &&
                          (is_numeric || std::string_view("=+-@'").find(text[0]) != std::string_view::npos);
  return needs_mark ? "'" + text : text;
}

void write_padded(std::string_view text, std::size_t width, Output& out) {
  for (std::size_t i = text.size(); i < width; ++i) out << ' ';
  out << ' ' << text;
}

/// The numbers of a sequence as the OEIS takes them: on one line, or numbered, one a line.
class SequenceWriter {
 public:
  SequenceWriter(TableFormat format, std::int64_t first_index, Output& out)
      : is_list_(format == TableFormat::list), first_index_(first_index), index_(first_index), out_(out) {}

  void add(std::int64_t term) {
    if (is_list_) {
      (out_ << (index_++ == first_index_ ? "" : ", ")).number(term);
    } else {
      (out_.number(index_++) << ' ').number(term) << '\n';
    }
  }
  /// A b-file has no gaps in its indices, so a gap counts only before the first term.
  void skip_gap() {
    if (index_ == first_index_) index_ = ++first_index_;
  }
  void finish() { out_ << (is_list_ ? "\n" : ""); }

 private:
  bool is_list_;
  std::int64_t first_index_;
  std::int64_t index_;
  Output& out_;
};

class TableWriter {
 public:
  TableWriter(Table& table, std::optional<std::int64_t> offset, Output& out)
      : table_(table),
        offset_(offset),
        out_(out),
        from_(table.range().from),
        to_(table.range().to),
        names_(table.axis_names()) {}

  /// Ten heaps a line, or a row of the grid.
  void text() {
    const bool is_line = table_.axes() == 1;
    const std::size_t label_width = (width_of(to_) + 1) * std::max<std::size_t>(table_.axes() - 1, 1) - 1;
    std::size_t width = is_line ? 2 : width_of(2 * to_);
    table_.each_run([&](Coordinates first, CellRun cells) {
      if (!has_winners()) width = std::max(width, widest_of(cells.codes));
      if (std::ranges::count(first, from_) == std::ssize(first)) {
        write_padded("", label_width + 2, out_);
        const std::int64_t last = is_line ? std::min<std::int64_t>(9, to_ - from_) : to_;
        for (std::int64_t i = is_line ? 0 : from_; i <= last; ++i) {
          table_.budget().spend();
          write_padded(fmt::format("{}{}", is_line ? "+" : "", i), width, out_);
        }
        out_ << '\n';
      }
      std::int64_t at = first.back();
      for (const Cell cell : cells) {
        const std::int64_t column = is_line ? (at - from_) % 10 : at - from_;
        if (column == 0) {
          write_padded(
              is_line ? std::to_string(at) : fmt::to_string(fmt::join(first.first(first.size() - 1), " ")),
              label_width, out_);
          out_ << " |";
        }
        const fmt::format_int digits(cell.code);
        write_padded(cell.is_gap()   ? "."
                     : has_winners() ? std::string_view("WLD").substr(cell.code, 1)
                                     : std::string_view(digits.data(), digits.size()),
                     width, out_);
        if (at++ == to_ || (is_line && column == 9)) out_ << '\n';
      }
    });
    if (has_winners()) out_.line(winner_key(table_.domain()));
  }

  /// For cells that are words: a grid if they are short and soon found, and else a line for each.
  void words() {
    constexpr std::size_t kWidestInGrid = 14;
    bool is_grid = false;
    limit_met_by([&] {
      is_grid = table_.axes() == 2 &&
                table_.budget().finishes_within(tuning::kGridOfWords, [&] { table_.codes(); });
    });
    std::size_t width = width_of(to_);
    for (const std::string& word : table_.words()) width = std::max(width, word.size());
    is_grid = is_grid && width <= kWidestInGrid;
    if (is_grid) write_padded("", width_of(to_) + 2, out_);
    for (std::int64_t column = from_; is_grid && column <= to_; ++column)
      write_padded(std::to_string(column), width, out_);
    if (is_grid) out_ << '\n';
    table_.each_run([&](Coordinates first, CellRun cells) {
      Words at(first.begin(), first.end());
      for (const Cell cell : cells) {
        if (!is_grid || at[1] == from_) {
          for (const Word number : std::span(at).first(is_grid ? 1 : at.size()))
            write_padded(std::to_string(number), width_of(to_), out_);
          out_ << " |";
        }
        write_padded(cell.is_gap() ? "." : table_.words()[cell.code], is_grid ? width : 0, out_);
        if (at.back()++ == to_ || !is_grid) out_ << '\n';
        if (!is_grid && table_.budget().steps() > tuning::kBeforeFlush) out_.flush();
      }
    });
  }

  /// For a game on lists: a line for each position.
  void rows(TableFormat format, bool only_losing) {
    if (is_sequence(format))
      throw InputError(tr(
          "a table of lists or strings is no sequence; use --format csv, or {} for a line through the game",
          control("--at")));
    const bool is_csv = format == TableFormat::csv;
    const std::vector<FieldKind>& kinds = table_.domain().vocabulary().kinds;
    if (is_csv) out_.line(only_losing ? "position" : fmt::format("position,{}", name_of(table_.quantity())));
    table_.each_row([&](StateView state, Cell cell) {
      if (only_losing && !cell.is_losing()) return;
      const std::string position = write_fields(state, kinds, Detail::full);
      if (is_csv) {
        out_ << in_quotes(csv_text(position, false));
        if (!only_losing) out_ << ',', write_cell(cell);
      } else {
        if (!only_losing)
          out_ << fmt::format("{:>3} | ",
                              has_winners() ? std::string(1, "WLD"[cell.code]) : cell_text(table_, cell));
        out_ << printable(position);
      }
      out_ << '\n';
    });
    if (has_winners() && !is_csv && !only_losing) out_.line(winner_key(table_.domain()));
  }

  void csv() {
    if (table_.axes() == 2) return csv_grid();
    out_.line(fmt::format("{},{}", fmt::join(names_, ","), name_of(table_.quantity())));
    each_cell(table_, [&](Coordinates at, Cell cell) {
      for (const std::int64_t coordinate : at) out_.number(coordinate) << ',';
      write_cell(cell) << '\n';
    });
  }

  /// The OEIS reads a grid by antidiagonals, so only the complete ones are written.
  void sequence(TableFormat format) {
    if (table_.axes() > 2)
      throw InputError(tr("a table with more than two coordinates is no sequence; use --format csv"));
    if (has_words(table_.quantity()))
      throw InputError(tr("{} are no numbers, so they form no sequence; use --format csv",
                          plural_noun_of(table_.quantity())));
    SequenceWriter terms(format, offset_.value_or(table_.axes() == 1 ? from_ : 0), out_);
    const auto add = [&](Cell cell) {
      if (!cell.is_gap()) return terms.add(cell.number());
      if (!offset_ && table_.axes() == 1) terms.skip_gap();
    };
    if (table_.axes() == 1) {
      table_.each_run([&](Coordinates /*first*/, CellRun cells) {
        for (const Cell cell : cells) add(cell);
      });
    } else {
      const auto codes = table_.codes();
      const CellRun cells{table_.quantity(), codes};
      const std::int64_t side = to_ - from_ + 1;
      for (std::int64_t sum = 0; sum < side; ++sum) {
        table_.budget().spend(sum);
        for (std::int64_t row = 0; row <= sum; ++row) add(cells[row * side + sum - row]);
      }
    }
    terms.finish();
  }

  void losing(TableFormat format) {
    if (is_sequence(format)) {
      SequenceWriter terms(format, offset_.value_or(1), out_);
      table_.each_losing([&](Coordinates at) {
        for (const std::int64_t coordinate : at) terms.add(coordinate);
      });
      return terms.finish();
    }
    const bool is_csv = format == TableFormat::csv;
    if (is_csv) out_.line(fmt::to_string(fmt::join(names_, ",")));
    table_.each_losing([&](Coordinates at) {
      for (std::size_t i = 0; i < at.size(); ++i)
        out_.number(at[i]) << (i + 1 == at.size() ? '\n' : is_csv ? ',' : ' ');
    });
  }

  void summary(TableFormat format) {
    if (is_sequence(format)) throw InputError(tr("--summary is written as text, csv or JSON"));
    const TableSummary summary = table_.summary();
    const std::string_view name = noun_of(table_.quantity());
    if (format == TableFormat::text && !has_winners() && !has_words(table_.quantity()) &&
        !summary.histogram.empty()) {
      out_.line(tr("The largest {} is {}, first at {}.", name, summary.largest,
                   place_in_words(Numbers(summary.largest_at.begin(), summary.largest_at.end()),
                                  table_.domain().vocabulary())));
    }
    const char separator = format == TableFormat::csv ? ',' : '\t';
    out_.line(format == TableFormat::csv ? fmt::format("{},count", name_of(table_.quantity()))
                                         : tr("{}\tcount", name));
    for (const auto& [cell, count] : summary.histogram)
      (write_cell(cell, format) << separator).number(count) << '\n';
  }

 private:
  [[nodiscard]] bool has_winners() const { return table_.quantity() == Quantity::winner; }

  Output& write_cell(Cell cell, TableFormat format = TableFormat::csv) {
    if (cell.is_gap()) return out_;
    if (has_winners()) return out_ << name_of(cell.winner());
    if (!has_words(cell.quantity)) return out_.number(cell.code);
    const std::string& word = table_.words()[cell.code];
    if (format != TableFormat::csv) return out_ << word;
    const std::string text = csv_text(word, true);
    return out_ << (word.find(',') == std::string::npos ? text : in_quotes(text));
  }

  void csv_grid() {
    table_.each_run([&](Coordinates first, CellRun cells) {
      if (first[0] == from_ && first[1] == from_) {
        out_ << names_[0] << '\\' << names_[1];
        for (std::int64_t column = from_; column <= to_; ++column) {
          table_.budget().spend();
          (out_ << ',').number(column);
        }
        out_ << '\n';
      }
      if (first[1] == from_) out_.number(first[0]);
      for (const Cell cell : cells) {
        out_ << ',';
        write_cell(cell);
      }
      if (first[1] + std::ssize(cells.codes) > to_) out_ << '\n';
    });
  }

  Table& table_;
  std::optional<std::int64_t> offset_;
  Output& out_;
  std::int64_t from_;
  std::int64_t to_;
  std::vector<std::string> names_;
};

}  // namespace

TableView table_view(bool losing, bool summary) {
  if (losing && summary)
    throw InputError(tr("ask for the losing positions or for the summary, not for both"));
  return losing ? TableView::losing : summary ? TableView::summary : TableView::cells;
}

Show require_numbers(Show show) {
  if (show == Show::usual) return Show::numbers;
  throw InputError(tr(
      "losing positions and plots are of who wins or of Grundy values, so they go with no choice of what to "
      "show"));
}

std::string note_on_mover(const Table& table) {
  const std::optional<Side> mover = mover_of(table.domain());
  return mover && !has_words(table.quantity()) ? tr("this table is for {}", as_mover(*mover)) : "";
}

void write_table(Table& table, TableView view, TableFormat format, std::optional<std::int64_t> offset,
                 Output& out) {
  TableWriter writer(table, offset, out);
  if (view == TableView::summary) return writer.summary(format);
  if (table.has_lists()) return writer.rows(format, view == TableView::losing);
  if (view == TableView::losing) return writer.losing(format);
  if (format == TableFormat::text) return has_words(table.quantity()) ? writer.words() : writer.text();
  if (format == TableFormat::csv) return writer.csv();
  writer.sequence(format);
}

}  // namespace nimber
