#include "check/known/input.hpp"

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

bool is_within(const Integer& number, const Field& field) {
  return number >= field.least && number <= field.most;
}

bool has_valid_shape(const Layout& layout, const Case& one) {
  for (std::size_t i = 0; i < layout.blocks.size(); ++i) {
    const Block& block = layout.blocks[i];
    if (!is_within(one.blocks[i].size(), block.rows)) return false;
    for (const Row& row : one.blocks[i]) {
      if (block.list && !is_within(row.items.size(), block.list->count)) return false;
    }
  }
  bool is_in_limits = true;
  each_number(layout, one, [&](const Integer& number, const Field& field) {
    is_in_limits = is_in_limits && is_within(number, field);
  });
  return is_in_limits && item_count(one) <= static_cast<std::size_t>(layout.total_items) &&
         !(layout.repeat == Repeat::until_zero && one.blocks[0][0].is_zero());
}

}  // namespace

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

std::size_t item_count(const Case& one) {
  std::size_t count = 0;
  for (const std::vector<Row>& block : one.blocks) {
    for (const Row& row : block) count += row.items.size();
  }
  return count;
}

bool make_valid(const Problem& problem, Case& one) {
  if (!has_valid_shape(problem.layout, one)) return false;
  if (problem.game.repair == nullptr) return true;
  problem.game.repair(one);
  return has_valid_shape(problem.layout, one);
}

}  // namespace nimber
