#include "judge/user/case_reader.hpp"

namespace nimber {

UserCaseReader::UserCaseReader(CaseFrame& frame, Source input, Budget& budget)
    : frame_(frame),
      layout_(frame.layout),
      in_(std::move(input), budget),
      budget_(budget),
      case_{std::vector<Rows>(layout_.inputs.size())} {
  for (const InputField& field : layout_.inputs) {
    nouns_.push_back(field.is_number()         ? tr("the number {}", field.name())
                     : !field.is_text()        ? tr("a number in the list {}", field.name())
                     : field.sizes.size() == 1 ? tr("the string {}", field.name())
                                               : tr("a row of {}", field.name()));
  }
  if (layout_.cases == ProblemProgram::Cases::counted)
    cases_left_ = saturated_size(in_.next(translatable("the number of cases")));
}

const Case* UserCaseReader::next() {
  if (layout_.bounds_cases() ? cases_left_-- == 0 : in_.at_end()) return finish();
  meets_limits_ = true;
  // The closing case need not meet the limits, so they are checked only once it is ruled out.
  for (std::size_t i = 0, held = 0; i < layout_.inputs.size(); ++i) {
    read(i, i < layout_.closing_fields);
    if (i + 1 == layout_.closing_fields && frame_.value(*layout_.closing).number != 0) return finish();
    while (i + 1 >= layout_.closing_fields && held <= i) check_limits(held++);
  }
  return &case_;
}

const Case* UserCaseReader::finish() {
  if (in_.at_end()) return nullptr;
  const std::string found = quote(in_.next_word(translatable("the end of the input")));
  in_.fail(tr("expected the end of the input after the last case, found {}", found));
}

void UserCaseReader::read(std::size_t input, bool may_close) {
  const InputField& field = layout_.inputs[input];
  static const FieldLimits kOneNumber;
  const FieldLimits& limits =
      field.is_number() ? kOneNumber : *in_.at_line([&] { return &frame_.limits(input); });
  if (std::min(limits.rows, limits.longest) < 0 && !may_close)
    in_.fail(tr("expected a size of 0 or more for {}, but it comes to {}", field.name(),
                std::min(limits.rows, limits.longest)));
  Rows& rows = case_.blocks[input];
  if (!field.has_lines()) rows.resize(1);
  // Memory grows with what is read, not with what a count claims.
  for (Word row = 0; row < limits.rows; ++row) {
    if (row == std::ssize(rows)) {
      budget_.spend();
      budget_.require_room(rows.size(), 4 * sizeof(Row));
      rows.emplace_back();
    }
    read_row(field, limits, rows[row].items);
  }
  rows.resize(std::max<Word>(limits.rows, 0));
  frame_.set(input, rows);
}

void UserCaseReader::read_row(const InputField& field, const FieldLimits& limits, Numbers& items) {
  const std::string& noun = nouns_[&field - layout_.inputs.data()];
  items.clear();
  if (limits.longest <= 0) return;
  if (!field.is_text()) return in_.append_words(limits.longest, noun, items);
  const std::string_view text = in_.next_word(noun);
  budget_.require_room(text.size(), 4 * sizeof(Word));
  const Words characters = in_.at_line([&] { return characters_of(text); });
  if (field.sizes.back()->type != Type::range && std::ssize(characters) != limits.longest)
    in_.fail(tr("expected {} with {}, found {} with {}", noun,
                counted(limits.longest, "{} character", "{} characters"), quote(text), characters.size()));
  items.assign(characters.begin(), characters.end());
}

void UserCaseReader::check_limits(std::size_t input) {
  const InputField& field = layout_.inputs[input];
  const Rows& rows = case_.blocks[input];
  const auto first_outside = [&](const FieldLimits& limits) -> std::pair<const Integer*, const Allowed*> {
    for (const Row& row : rows) {
      for (std::size_t i = 0; i < row.items.size(); ++i) {
        if (!limits.column(i).has(number_in(row.items[i]))) return {&row.items[i], &limits.column(i)};
      }
    }
    return {};
  };
  if (const auto [item, allowed] = first_outside(frame_.limits(input)); item != nullptr) {
    if (allowed->empty()) {
      throw InputError(
          frame_.at_limits_of(input, tr("no input can meet this on line {}: the range {}..{} is empty",
                                        line(), allowed->first, allowed->last)));
    }
    const Allowed stated = first_breach_.empty() ? *allowed : Allowed{0, 0};
    note_breach(first_outside(frame_.limits(input, true)).first == nullptr, [&, number = number_in(*item)] {
      const std::string shown =
          spell({number}, field.is_text() ? Type::character : Type::number, Detail::brief);
      const std::string limits =
          field.domains[0]->type == Type::range
              ? fmt::format("{}..{}", stated.first, stated.last)
              : spell({.list = stated.items}, field.is_text() ? Type::string : Type::list, Detail::brief);
      return field.is_number() ? tr("{} is {}, outside {}", field.name(), shown, limits)
                               : tr("{} has {}, outside {}", field.name(), shown, limits);
    });
  } else if (Rows shaped; field.shape != Shape::any &&
                          (conform(shaped = rows, frame_.limits(input), field.shape) || shaped != rows)) {
    note_breach(false, [&] {
      return tr("{} does not have the shape {}", field.name(),
                quote(kShapeNames[static_cast<std::size_t>(field.shape)]));
    });
  }
  if (field.condition != nullptr && frame_.value(*field.condition).number == 0)
    note_breach(false, [&] { return tr("the condition on the line of {} fails", field.name()); });
}

void UserCaseReader::note_breach(bool is_only_too_large, absl::FunctionRef<std::string()> message) {
  meets_limits_ = meets_limits_ && is_only_too_large;
  if (first_breach_.empty()) first_breach_ = tr("line {}: {}", line(), message());
}

}  // namespace nimber
