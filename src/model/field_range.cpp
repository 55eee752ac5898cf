#include "model/field_range.hpp"

namespace nimber {
namespace {

using VisitField = absl::FunctionRef<void(const Words&)>;

/// Visits all lists of this length. With `rise`, each item exceeds the previous one by at least that much.
void each_list(std::size_t length, Word least, Word most, std::optional<Word> rise, VisitField visit) {
  Words items(length, least);
  for (std::size_t settled = 1;; ++settled) {
    for (std::size_t i = settled; i < length; ++i) items[i] = rise ? items[i - 1] + *rise : least;
    if (length > 0 && items.back() > most) return;
    visit(items);
    const auto is_at_most = [&](std::size_t i) {
      return items[i] + rise.value_or(0) * static_cast<Word>(length - 1 - i) >= most;
    };
    for (settled = length; settled > 0 && is_at_most(settled - 1);) --settled;
    if (settled == 0) return;
    ++items[--settled];
  }
}

void each_string(std::size_t length, const Words& alphabet, VisitField visit) {
  each_list(length, 0, std::ssize(alphabet) - 1, std::nullopt, [&](Words letters) {
    for (Word& letter : letters) letter = alphabet[static_cast<std::size_t>(letter)];
    visit(letters);
  });
}

/// `each_filling` visits the cells in a row, for so many of them.
void each_grid(std::size_t rows, std::size_t columns,
               absl::FunctionRef<void(std::size_t, VisitField)> each_filling, VisitField visit) {
  each_filling(rows * columns, [&](Words grid) {
    for (std::size_t row = 1; row <= rows; ++row) grid.push_back(static_cast<Word>(row * columns));
    grid.push_back(static_cast<Word>(rows));
    visit(grid);
  });
}

void each_field(FieldKind kind, const FieldRange& range, const Words& alphabet, VisitField visit) {
  if (kind == FieldKind::number) return each_list(1, range.least, range.most, std::nullopt, visit);
  for (std::size_t length = 0; length <= range.longest; ++length) {
    if (kind == FieldKind::string) {
      each_string(length, alphabet, visit);
    } else if (has_rows(kind)) {
      const auto cells = [&](std::size_t count, VisitField use) {
        is_text(kind) ? each_string(count, alphabet, use)
                      : each_list(count, range.least, range.most, std::nullopt, use);
      };
      for (std::size_t side = 1; side < length; ++side) each_grid(side, length, cells, visit);
      for (std::size_t side = 1; side <= length; ++side) each_grid(length, side, cells, visit);
    } else if (kind == FieldKind::set && std::cmp_greater(length, range.most - range.least + 1)) {
      return;
    } else {
      const auto rise =
          kind == FieldKind::list ? std::nullopt : std::optional<Word>(kind == FieldKind::set ? 1 : 0);
      each_list(length, range.least, range.most, rise, visit);
    }
  }
}

}  // namespace

void each_state_in(const FieldRange& range, const Vocabulary& vocabulary,
                   absl::FunctionRef<void(StateView)> visit) {
  const Words alphabet = letters_of(vocabulary);
  Numbers state;
  const auto fill_from = [&](const auto& self, std::size_t index) -> void {
    if (index == vocabulary.kinds.size()) return visit(state);
    each_field(vocabulary.kinds[index], range, alphabet, [&, size = state.size()](const Words& field) {
      state.resize(size);
      append_field(field, vocabulary.kinds, index, state);
      self(self, index + 1);
    });
  };
  fill_from(fill_from, 0);
}

}  // namespace nimber
