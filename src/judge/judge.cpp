#include "judge/number_reader.hpp"
#include "judge/problem.hpp"
#include "solver/solve.hpp"

namespace nimber {
namespace {

class CaseReader {
 public:
  CaseReader(const Layout& layout, Source input, Budget& budget)
      : layout_(layout), in_(std::move(input), budget), budget_(budget) {
    for (const Block& block : layout.blocks) case_.blocks.push_back({empty_row(block)});
    if (layout.repeat == Repeat::counted) cases_left_ = saturated_size(in_.next(layout.cases.name));
    if (layout.repeat == Repeat::until_end && layout.blocks.size() == 1 &&
        layout.blocks[0].repeat == Repeat::once)
      only_row_ = case_.blocks[0].data();
  }

  /// The next case, or null after the last. Its storage is used again.
  const Case* next() {
    if (only_row_ != nullptr) {
      if (in_.at_end()) return nullptr;
      read_row(layout_.blocks[0], *only_row_);
      return &case_;
    }
    if (layout_.bounds_cases() ? cases_left_-- == 0 : in_.at_end()) return finish();
    std::vector<Row>* rows = case_.blocks.data();
    for (const Block& block : layout_.blocks) {
      block.repeat == Repeat::once ? read_row(block, rows->front()) : read_rows(block, *rows);
      ++rows;
      if (layout_.repeat == Repeat::until_zero && case_.blocks[0][0].is_zero()) return finish();
    }
    return &case_;
  }

  /// The numbers of the next cases, if the input is just rows of them and some are at hand.
  WordSpan next_rows() {
    return only_row_ == nullptr || layout_.blocks[0].list ? WordSpan()
                                                          : in_.next_rows(only_row_->fields.size());
  }

  [[nodiscard]] std::size_t line() const { return in_.line(); }

 private:
  static Row empty_row(const Block& block) { return {Numbers(block.fields.size()), {}}; }

  const Case* finish() {
    if (in_.at_end()) return nullptr;
    in_.fail(tr("expected the end of the input after the last case, found {}",
                in_.next(translatable("the end of the input"))));
  }

  [[gnu::always_inline]] void read_row(const Block& block, Row& row) {
    std::size_t count = 0;
    if (block.list && !block.list->count_after_fields)
      count = saturated_size(in_.next(block.list->count.name));
    Integer* number = row.fields.data();
    for (const Field& field : block.fields) *number++ = in_.next(field.name);
    if (!block.list) return;
    if (block.list->count_after_fields) count = saturated_size(in_.next(block.list->count.name));
    in_.replace(count, block.list->item.name, row.items);
  }

  void read_rows(const Block& block, std::vector<Row>& rows) {
    rows.clear();
    std::size_t left = block.repeat == Repeat::counted ? saturated_size(in_.next(block.rows.name)) : SIZE_MAX;
    for (; left > 0; --left) {
      budget_.require_room(rows.size(), 4 * sizeof(Row));
      read_row(block, rows.emplace_back(empty_row(block)));
      if (block.repeat == Repeat::until_zero && rows.back().is_zero()) return rows.pop_back();
    }
  }

  const Layout& layout_;
  NumberReader in_;
  Budget& budget_;
  Case case_;
  /// Set if the input is just rows. Walking the layout for each would double the time.
  Row* only_row_ = nullptr;
  std::size_t cases_left_ = 1;
};

constexpr std::size_t kLongestLine = 16;

void answer_rows(const Problem& problem, WordSpan rows, Output& out) {
  constexpr std::size_t kBatch = 1024;
  if (rows.empty()) return;
  // Each line is copied with the padding after it, which the next one then covers.
  std::array<std::array<char, kLongestLine>, 2> lines{};
  const std::array<std::size_t, 2> lengths{
      fmt::format_to_n(lines[0].data(), kLongestLine, "{}\n", problem.if_second).size,
      fmt::format_to_n(lines[1].data(), kLongestLine, "{}\n", problem.if_first).size};
  const std::size_t width = problem.layout.blocks[0].fields.size();
  std::array<std::uint8_t, kBatch> storage;
  std::array<char, kBatch * kLongestLine> text;
  while (!rows.empty()) {
    const auto wins = std::span(storage).first(std::min(kBatch, rows.size() / width));
    problem.game.shortcut_for_rows(rows, wins);
    char* end = text.data();
    for (const std::uint8_t win : wins)
      std::memcpy(std::exchange(end, end + lengths[win]), &lines[win], kLongestLine);
    out << std::string_view(text.data(), end);
    rows = rows.subspan(wins.size() * width);
  }
}

}  // namespace

bool JudgeGame::solver_wins(const Case& one, JudgeContext& context) const {
  const Question question{.misere = misere, .ask = Ask::winner};
  return solve(position(one, 0, context), question, context.budget).winner == Winner::first;
}

void judge(const Problem& problem, Source input, Output& out, Budget& budget) {
  // Answers go out before each wait for input, so a person or program can take turns with the judge.
  const auto flushing_input = [&](std::span<char> buffer) {
    out.flush();
    return input(buffer);
  };
  CaseReader cases(problem.layout, flushing_input, budget);
  JudgeContext context(budget);
  const bool takes_rows = problem.game.shortcut_for_rows != nullptr && problem.print == nullptr &&
                          std::max(problem.if_first.size(), problem.if_second.size()) < kLongestLine;
  while (const Case* one = cases.next()) {
    at_place([&] { return tr("the case that ends on line {}", cases.line()); },
             [&] { problem.answer(*one, context, out); });
    if (takes_rows) answer_rows(problem, cases.next_rows(), out);
  }
}

}  // namespace nimber
