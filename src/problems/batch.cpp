#include "problems/batch.hpp"

namespace nimber {

std::optional<ColumnProgram> Batch::code_for(const ProblemProgram& layout) {
  ColumnProgram code(*layout.program);
  const auto add = [&](const Node* node) { return node == nullptr || code.add(*node); };
  const auto add_field = [&](const InputField& field) {
    return field.is_number() && add(&field.domains[0]->left()) && add(&field.domains[0]->right()) &&
           add(field.condition);
  };
  const auto start = numbers_of(layout.start);
  if (!layout.prints_only_winner || start.empty() || !std::ranges::all_of(start, add) ||
      !add(layout.closing) ||
      !std::ranges::all_of(std::span(layout.inputs).subspan(layout.shared_inputs), add_field))
    return std::nullopt;
  if (layout.handover && !add(layout.handover->parameter)) return std::nullopt;
  return code;
}

Batch::Batch(ColumnProgram code, Problem& problem, CaseReader& reader, Printer& printer, bool ignores_limits)
    : layout_(problem.layout),
      frame_(problem.frame),
      reader_(reader),
      printer_(printer),
      ignores_limits_(ignores_limits),
      code_(std::move(code)),
      columns_(code_) {
  for (std::size_t i = 0; i < layout_.shared_inputs; ++i) shared_.push_back(frame_.input(i).number);
  for (std::size_t i = 0; i < shared_.size(); ++i)
    columns_.set(*layout_.inputs[i].variable, Column::of(shared_[i]));
}

std::size_t Batch::answer(Decide decide, Output& out) {
  constexpr std::size_t kFewest = 8;
  if (pause_ > 0) return --pause_, 0;
  const std::size_t width = inputs_in_query(layout_);
  std::array<Winner, Lanes::kMost> winners;
  for (std::size_t done = 0;;) {
    const WordSpan numbers = reader_.peek(Lanes::kMost);
    if (numbers.size() < kFewest * width) return done;
    for (std::size_t i = 0; i < width; ++i)
      columns_.set(*layout_.inputs[layout_.shared_inputs + i].variable,
                   {&numbers[i], static_cast<Word>(width)});
    columns_.begin(numbers.size() / width);
    // The interpreter says what is wrong, once it comes to that case.
    std::size_t count = 0;
    try {
      columns_.begin(plain_cases());
      if (columns_.size() >= kFewest && decide(columns_, std::span(winners).first(columns_.size())))
        count = columns_.size();
    } catch (const Fault&) {  // NOLINT(bugprone-empty-catch)
    } catch (const LimitError&) {
      if (frame_.budget.was_cut_short()) throw;
    }
    if (count == 0) return pause_ = Lanes::kMost, done;
    write(std::span(winners).first(count), out);
    reader_.skip(count);
    frame_.budget.spend(count);
    done += count;
  }
}

/// How many cases come before the first that closes the input, or is outside its limits.
std::size_t Batch::plain_cases() {
  std::size_t count = columns_.size();
  const auto stop_at = [&](auto is_special) {
    std::size_t i = 0;
    while (i < count && !is_special(i)) ++i;
    count = i;
  };
  if (layout_.closing != nullptr)
    stop_at([closes = columns_.value(*layout_.closing)](std::size_t i) { return closes[i] != 0; });
  for (std::size_t input = layout_.shared_inputs; !ignores_limits_ && input < layout_.inputs.size();
       ++input) {
    const InputField& field = layout_.inputs[input];
    const Node& range = *field.domains[0];
    const Column own = columns_.value(*field.variable);
    // Once that has been noted, numbers that are only too large are nothing special.
    const Word open = reader_.first_breach().empty() || range.right().uses_position
                          ? 0
                          : frame_.limits(input, true).columns[0].last;
    const Column least = columns_.value(range.left());
    const Column most = open == INT64_MAX ? Column::of(open) : columns_.value(range.right());
    if (least.is_uniform() && most.is_uniform() && least[0] <= most[0]) {
      const auto first = static_cast<std::uint64_t>(least[0]);
      stop_at([=, width = most[0] - first](std::size_t i) { return own[i] - first > width; });
    } else {
      stop_at([=](std::size_t i) { return own[i] < least[i] || own[i] > most[i]; });
    }
    if (field.condition != nullptr)
      stop_at([holds = columns_.value(*field.condition)](std::size_t i) { return holds[i] == 0; });
  }
  return count;
}

void Batch::write(std::span<const Winner> winners, Output& out) {
  // Each group's text is copied with the padding after it, which the next one then covers.
  std::array<char, Lanes::kMost / kGroup * sizeof(Lines)> text;
  char* end = text.data();
  for (; winners.size() >= kGroup; winners = winners.subspan(kGroup)) {
    std::size_t pattern = 0;
    for (std::size_t i = 0; i < kGroup; ++i) pattern |= static_cast<std::size_t>(winners[i]) << i;
    Lines& lines = lines_[pattern];
    if (lines.size == 0) [[unlikely]] {
      std::string all;
      for (const Winner winner : winners.first(kGroup)) all += printer_.text_for(winner);
      if (all.size() > lines.text.size()) break;
      lines.size = static_cast<std::uint8_t>(all.copy(lines.text.data(), all.size()));
    }
    std::memcpy(std::exchange(end, end + lines.size), &lines, sizeof lines);
  }
  out << std::string_view(text.data(), end);
  for (const Winner winner : winners) out << printer_.text_for(winner);
}

}  // namespace nimber
