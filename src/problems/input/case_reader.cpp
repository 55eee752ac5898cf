#include "problems/input/case_reader.hpp"

namespace nimber {
namespace {

std::string noun_of(const InputField& field) {
  return !field.noun.empty()       ? std::string(field.noun)
         : field.is_number()       ? tr("the number {}", field.name())
         : !field.is_text()        ? tr("a number in the list {}", field.name())
         : field.sizes.size() == 1 ? tr("the string {}", field.name())
                                   : tr("a row of {}", field.name());
}

bool are_within(WordRow numbers, std::pair<Word, Word> range) {
  // A difference is negative just if the number is outside, since no range is wider than 63 bits here.
  std::uint64_t signs = 0;
  const auto least = static_cast<std::uint64_t>(range.first);
  const std::uint64_t width = static_cast<std::uint64_t>(range.second) - least;
  for (const std::uint64_t number : numbers) signs |= (number - least) | (width - (number - least));
  return (signs | width) >> 63 == 0;
}

}  // namespace

CaseReader::CaseReader(CaseFrame& frame, Source input, bool ignores_limits)
    : frame_(frame),
      layout_(frame.layout),
      in_(std::move(input), frame.budget),
      ignores_limits_(ignores_limits) {
  for (const InputField& field : layout_.inputs) {
    Plan& plan = plans_.emplace_back(Plan{noun_of(field)});
    const Node& domain = *field.domains[0];
    if (domain.type == Type::range && !domain.uses_position && !field.has_lines() &&
        field.shape == Shape::any)
      plan.range = {frame.value(domain.left()).number, frame.value(domain.right()).number};
  }
  read_shared();
}

void CaseReader::read_shared() {
  frame_.has_only_short_numbers = true;
  for (std::size_t i = 0; i < layout_.shared_inputs; ++i) {
    read(i, false);
    if (!ignores_limits_) check_limits(i);
  }
  shared_meet_limits_ = meets_limits_;
  shared_are_short_ = frame_.has_only_short_numbers;
  shared_large_numbers_ = frame_.large_numbers.size();
  if (layout_.cases == ProblemProgram::Cases::counted)
    cases_left_ = saturated_size(in_.next_slowly(translatable("the number of cases"), false));
  if (layout_.cases == ProblemProgram::Cases::given) cases_left_ = frame_.case_counts().first;
}

bool CaseReader::next() {
  if (layout_.bounds_cases() ? cases_left_-- == 0 : in_.at_end()) return finish();
  meets_limits_ = true;
  frame_.has_only_short_numbers = shared_are_short_;
  frame_.large_numbers.resize(shared_large_numbers_);
  const std::size_t closing_fields = layout_.closing_fields;
  // The closing case need not meet the limits, so they are checked only once it is ruled out.
  for (std::size_t i = layout_.shared_inputs, held = i, end = plans_.size(); i < end; ++i) {
    read(i, i < closing_fields);
    if (i + 1 == closing_fields && frame_.value(*layout_.closing).number != 0) return finish();
    while (!ignores_limits_ && i + 1 >= closing_fields && held <= i) check_limits(held++);
  }
  return true;
}

WordSpan CaseReader::peek(std::size_t most_cases) const {
  const std::size_t width = inputs_in_query(layout_);
  const WordSpan numbers = shared_are_short_ && shared_meet_limits_ ? in_.at_hand() : WordSpan();
  return numbers.first(width * std::min({numbers.size() / width, most_cases,
                                         layout_.bounds_cases() ? cases_left_ : SIZE_MAX}));
}

void CaseReader::skip(std::size_t cases) {
  in_.skip(cases * inputs_in_query(layout_));
  cases_left_ -= cases;
}

bool CaseReader::finish() {
  if (in_.at_end()) return false;
  const std::string found = quote(in_.next_word(translatable("the end of the input")));
  in_.fail(tr("expected the end of the input after the last case, found {}", found));
}

// ---- Reading

[[gnu::always_inline]] inline void CaseReader::read(std::size_t input, bool may_close) {
  const InputField& field = layout_.inputs[input];
  if (field.is_number())
    return frame_.set(input, Datum{in_.has_short_number() ? in_.next_short() : read_number(input, 0)});
  if (field.type() != Type::list) return read_lines(input, may_close);
  const auto count = static_cast<std::size_t>(size_of(input, 0, may_close));
  // Nothing more is read before the case is answered, so its last list can stay where it is.
  if (const WordSpan numbers = in_.at_hand(); count <= numbers.size() && input + 1 == plans_.size()) {
    in_.skip(count);
    return frame_.set(input, Datum{.list = numbers.first(count)});
  }
  frame_.storage(input).clear();
  read_numbers(input, count);
  frame_.set(input, Datum{.list = frame_.storage(input).words});
}

inline Word CaseReader::size_of(std::size_t input, std::size_t level, bool may_close) {
  const InputField& field = layout_.inputs[input];
  const Word size = in_.at_line([&] { return frame_.value(*field.sizes[level]).number; });
  if (size < 0 && !may_close) [[unlikely]]
    in_.fail(tr("expected a size of 0 or more for {}, but it comes to {}", field.name(), size));
  return std::max<Word>(size, 0);
}

void CaseReader::read_lines(std::size_t input, bool may_close) {
  const InputField& field = layout_.inputs[input];
  const Word lines = !field.has_lines() ? 1 : field.ends_at_zero() ? INT64_MAX : size_of(input, 0, may_close);
  const Word length = field.has_open_length() ? 1 : size_of(input, field.sizes.size() - 1, may_close);
  ListBuilder& list = frame_.storage(input);
  list.clear();
  for (Word line = 0; line < lines; ++line) {
    frame_.budget.spend();
    if (field.is_text()) {
      if (length > 0) read_text(input);
    } else {
      const std::size_t count =
          field.has_line_lengths()
              ? saturated_size(in_.next_slowly(translatable("the length of a line"), false))
              : static_cast<std::size_t>(length);
      if (count == 0 && field.ends_at_zero()) break;
      read_numbers(input, count);
    }
    if (field.has_lines()) list.end_item();
  }
  frame_.set(input, Datum{.list = list.finish()});
}

Word CaseReader::read_number(std::size_t input, std::size_t place) {
  if (!in_.at_end() && in_.has_short_number()) return in_.next_short();
  frame_.has_only_short_numbers = false;
  Integer number = in_.next_slowly(plans_[input].noun, !ignores_limits_);
  if (const std::optional<Word> fitting = number.to_int64()) return *fitting;
  frame_.budget.require_room(frame_.large_numbers.size(), 4 * sizeof(CaseFrame::LargeNumber));
  return frame_.large_numbers.emplace_back(CaseFrame::LargeNumber{input, place, std::move(number)}).number < 0
             ? INT64_MIN
             : INT64_MAX;
}

/// Memory grows with what is read, not with what a count claims.
void CaseReader::read_numbers(std::size_t input, std::size_t count) {
  ListBuilder& list = frame_.storage(input);
  while (count > 0) {
    const WordSpan numbers = in_.at_hand().first(std::min(count, in_.at_hand().size()));
    if (numbers.empty()) list.words.push(read_number(input, list.words.size()));
    list.add(numbers);
    in_.skip(numbers.size());
    count -= std::max<std::size_t>(numbers.size(), 1);
  }
}

void CaseReader::read_text(std::size_t input) {
  const InputField& field = layout_.inputs[input];
  const std::string& noun = plans_[input].noun;
  const std::string_view text = in_.next_word(noun);
  frame_.budget.require_room(text.size(), 4 * sizeof(Word));
  const Words characters = in_.at_line([&] { return characters_of(text); });
  if (const Word length =
          field.has_open_length() ? std::ssize(characters) : frame_.value(*field.sizes.back()).number;
      length != std::ssize(characters))
    in_.fail(tr("expected {} with {}, found {} with {}", noun,
                counted(length, "{} character", "{} characters"), quote(text), characters.size()));
  frame_.storage(input).add(characters);
}

// ---- Limits

[[gnu::always_inline]] inline void CaseReader::check_limits(std::size_t input) {
  const InputField& field = layout_.inputs[input];
  const Datum value = frame_.input(input);
  const auto& range = plans_[input].range;
  if (!frame_.large_numbers.empty()) [[unlikely]] {
    const CaseFrame::LargeNumber& large = frame_.large_numbers[0];
    return note_breach(false, [&] {
      return tr("{} has {}, outside its limits", layout_.inputs[large.input].name(), large.number);
    });
  }
  if (!range || !are_within(field.is_number() ? WordRow(&value.number, 1) : value.list, *range))
    check_items(input);
  if (field.condition != nullptr && frame_.value(*field.condition).number == 0)
    note_breach(false, [&] { return tr("the condition on the line of {} fails", field.name()); });
}

void CaseReader::check_items(std::size_t input) {
  const InputField& field = layout_.inputs[input];
  const Datum value = frame_.input(input);
  const WordRow only_row = field.is_number() ? WordRow(&value.number, 1) : value.list;
  const WordStates rows =
      field.has_lines() ? rows_of(value.list) : WordStates{only_row.data(), only_row.size(), 1};
  const auto first_outside = [&](const FieldLimits& limits) -> std::pair<Word, const Allowed*> {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      for (std::size_t i = 0; i < rows[row].size(); ++i) {
        if (!limits.column(i).has(rows[row][i])) return {rows[row][i], &limits.column(i)};
      }
    }
    return {};
  };
  if (const auto [item, allowed] = first_outside(frame_.limits(input)); allowed != nullptr) {
    if (allowed->empty()) {
      throw InputError(
          frame_.at_limits_of(input, tr("no input can meet this on line {}: the range {}..{} is empty",
                                        line(), allowed->first, allowed->last)));
    }
    const Allowed stated = first_breach_.empty() ? *allowed : Allowed{0, 0};
    note_breach(first_outside(frame_.limits(input, true)).second == nullptr, [&, number = item] {
      const std::string shown =
          spell({number}, field.is_text() ? Type::character : Type::number, Detail::brief);
      const std::string limits =
          field.domains[0]->type == Type::range
              ? fmt::format("{}..{}", stated.first, stated.last)
              : spell({.list = stated.items}, field.is_text() ? Type::string : Type::list, Detail::brief);
      return field.is_number() ? tr("{} is {}, outside {}", field.name(), shown, limits)
                               : tr("{} has {}, outside {}", field.name(), shown, limits);
    });
  } else if (field.shape != Shape::any) {
    const Rows given = frame_.rows_of_input(input);
    if (Rows shaped = given; !conform(shaped, frame_.limits(input), field.shape) && shaped == given) return;
    note_breach(false, [&] {
      return tr("{} does not have the shape {}", field.name(),
                quote(kShapeNames[static_cast<std::size_t>(field.shape)]));
    });
  }
}

void CaseReader::note_breach(bool is_only_too_large, absl::FunctionRef<std::string()> message) {
  meets_limits_ = meets_limits_ && is_only_too_large;
  if (first_breach_.empty()) first_breach_ = tr("line {}: {}", line(), message());
}

}  // namespace nimber
