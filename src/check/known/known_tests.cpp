#include "check/known/known_tests.hpp"

#include "check/known/generate.hpp"

namespace nimber {
namespace {

void write_row(const Block& block, const Row& row, Output& out) {
  Numbers head = row.fields;
  if (block.list) head.insert(block.list->count_after_fields ? head.end() : head.begin(), row.items.size());
  out << join(head, " ", Detail::full);
  char separator = block.list && block.list->on_own_line ? '\n' : ' ';
  for (const Integer& item : row.items) (out << std::exchange(separator, ' ')).number(word(item));
  out << '\n';
}

void write_terminator(const Block& block, Output& out) {
  write_row(block, {Numbers(block.fields.size()), {}}, out);
}

std::string input_text(const Layout& layout, const Input& input) {
  return written_by([&](Output& out) {
    if (layout.repeat == Repeat::counted) out.number(std::ssize(input)) << '\n';
    for (const Case& one : input) {
      for (std::size_t i = 0; i < layout.blocks.size(); ++i) {
        const Block& block = layout.blocks[i];
        if (block.repeat == Repeat::counted) out.number(std::ssize(one.blocks[i])) << '\n';
        for (const Row& row : one.blocks[i]) write_row(block, row, out);
        if (block.repeat == Repeat::until_zero) write_terminator(block, out);
      }
    }
    if (layout.repeat == Repeat::until_zero) write_terminator(layout.blocks[0], out);
  });
}

class KnownTests final : public Tests {
 public:
  KnownTests(const Problem& problem, Budget& budget) : problem_(problem), context_(budget) {}

  Generator<Input> inputs(std::uint64_t seed) override { return generate_inputs(problem_, seed, context_); }
  std::string text(const Input& input) override { return input_text(problem_.layout, input); }
  [[nodiscard]] bool bounds_cases() const override { return problem_.layout.bounds_cases(); }

  std::optional<std::string> answer(const Case& one, std::size_t /*number*/) override {
    return written_by([&](Output& out) { problem_.answer(one, context_, out); });
  }

  std::optional<std::size_t> right_lines(const Case& one, const std::string& expected,
                                         std::span<const std::string> got) override {
    std::vector<std::string> forms;
    if (problem_.print_variant != nullptr)
      forms.push_back(written_by([&](Output& out) { problem_.print_variant(one, context_, out); }));
    forms.push_back(expected);
    for (const std::string& form : forms) {
      std::vector<std::string> right = lines_of(form);
      if (got.size() < right.size()) continue;
      std::vector<std::string> own(got.begin(), got.begin() + std::ssize(right));
      const auto ordered = static_cast<std::ptrdiff_t>(
          problem_.ordered_lines != nullptr ? problem_.ordered_lines(one) : right.size());
      std::sort(right.begin() + ordered, right.end());
      std::sort(own.begin() + ordered, own.end());
      if (own == right) return right.size();
    }
    return std::nullopt;
  }

  std::optional<std::pair<Position, bool>> position(const Case& one) override {
    const std::size_t questions = problem_.game.question_count(one);
    if (questions == 0) return std::nullopt;
    return std::pair(problem_.game.position(one, questions - 1, context_), problem_.game.misere);
  }

  bool make_valid(Input& input) override {
    return !input.empty() &&
           std::ranges::all_of(input, [&](Case& one) { return nimber::make_valid(problem_, one); });
  }

  void make_losing(Case& one) override {
    if (problem_.game.make_losing != nullptr) problem_.game.make_losing(one, context_);
  }

  void each_number(Case& one, absl::FunctionRef<void(Integer&, std::int64_t)> visit) override {
    nimber::each_number(problem_.layout, one,
                        [&](Integer& number, const Field& field) { visit(number, field.least); });
  }

  /// For each block: its rows, and then the items of each.
  std::vector<std::size_t> lengths(const Case& one) override {
    std::vector<std::size_t> all;
    for (const std::vector<Row>& rows : one.blocks) {
      all.push_back(rows.size());
      for (const Row& row : rows) all.push_back(row.items.size());
    }
    return all;
  }

  void cut(Case& one, std::size_t which, std::size_t from, std::size_t to) override {
    for (std::vector<Row>& rows : one.blocks) {
      if (which == 0) return erase_stretch(rows, from, to);
      if (which <= rows.size()) return erase_stretch(rows[which - 1].items, from, to);
      which -= rows.size() + 1;
    }
  }

 private:
  const Problem& problem_;
  JudgeContext context_;
};

}  // namespace

std::unique_ptr<Tests> tests_of(const Problem& problem, Budget& budget) {
  return std::make_unique<KnownTests>(problem, budget);
}

}  // namespace nimber
