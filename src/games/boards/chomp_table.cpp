#include "games/boards/chomp_table.hpp"

#include <cstring>
#include <numeric>

namespace nimber {
namespace {

void transpose(std::span<const std::size_t> rows, ChompRows& columns) {
  columns.clear();
  for (std::size_t height = rows.size(); height > 0; --height) columns.resize(rows[height - 1], height);
}

ChompRows columns_of(const ChompRows& rows) {
  ChompRows columns;
  transpose(rows, columns);
  return columns;
}

}  // namespace

ChompTable::ChompTable(const ChompRows& rows, bool misere, Budget& budget)
    : shape_(rows.size() > rows[0] ? columns_of(rows) : rows),
      values_(&budget),
      options_(shape_[0]),
      reached_(std::reduce(rows.begin(), rows.end())),
      is_reached_(1 << 16) {
  count_positions(budget);
  fill(misere, budget);
}

std::optional<unsigned> ChompTable::value(const ChompRows& rows) const {
  std::optional<std::size_t> rank = rank_of(rows);
  if (!rank) rank = rank_of(columns_of(rows));
  return rank ? std::optional<unsigned>(values_[*rank]) : std::nullopt;
}

std::optional<std::size_t> ChompTable::rank_of(std::span<const std::size_t> rows) const {
  if (rows.size() > shape_.size()) return std::nullopt;
  std::size_t rank = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row] > shape_[row]) return std::nullopt;
    rank += ranks_[row][rows[row]];
  }
  return rank;
}

void ChompTable::count_positions(Budget& budget) {
  ranks_.resize(shape_.size());
  for (std::size_t row = shape_.size(); row-- > 0;) {
    std::vector<std::size_t>& own = ranks_[row];
    own.push_back(0);
    for (std::size_t length = 0; length <= shape_[row]; ++length) {
      const bool is_last = row + 1 == shape_.size();
      own.push_back(own.back() + (is_last ? 1 : ranks_[row + 1][std::min(length, shape_[row + 1]) + 1]));
      budget.require_room(own.back(), sizeof(std::uint16_t));
    }
  }
  // A lower bound on the time, since no machine is this fast.
  budget.require_time(static_cast<double>(ranks_[0].back()) * static_cast<double>(reached_.size()) * 5e-11);
  values_.reserve(ranks_[0].back());
}

void ChompTable::fill(bool misere, Budget& budget) {
  // The first position lacks even the corner, and its value is one that no other can have.
  values_ = {UINT16_MAX, static_cast<std::uint16_t>(misere ? 1 : 0)};
  ChompRows rows(shape_.size());
  ChompRows columns;
  rows[0] = 1;
  for (std::size_t height = 1; values_.size() < ranks_[0].back();) {
    std::size_t row = std::min(height, rows.size() - 1);
    while (rows[row] == shape_[row] || (row > 0 && rows[row] == rows[row - 1])) rows[row--] = 0;
    ++rows[row];
    height = row + 1;

    // With fewer rows than columns, the transpose has come before.
    std::optional<std::size_t> twin;
    if (height < rows[0] && rows[0] <= rows.size()) {
      transpose(std::span(rows).first(height), columns);
      twin = rank_of(columns);
    }
    values_.push_back(twin ? values_[*twin] : mex_of_options(rows, height, values_.size()));
    budget.spend(rows[0]);
    if (values_.size() % 4096 == 0) budget.report_positions(values_.size());
  }
}

/// To eat from a cell is to eat from the one below it, and then to shorten one more row.
std::uint16_t ChompTable::mex_of_options(const ChompRows& rows, std::size_t height, std::size_t rank) {
  std::size_t* const options = options_.data();
  const std::uint16_t* const values = values_.data();
  std::uint16_t* reached = reached_.data();
  std::fill_n(options, rows[0], rank);
  for (std::size_t row = height; row-- > 0;) {
    const std::size_t* const ranks = ranks_[row].data();
    const std::size_t length = rows[row];
    const std::size_t own = ranks[length];
    for (std::size_t column = 0; column < length; ++column)
      *reached++ = values[options[column] -= own - ranks[column]];
  }
  // A loop of its own: in the one above, stores to addresses not yet known would stall the next loads.
  const auto cells = static_cast<std::size_t>(reached - reached_.data());
  std::uint8_t* const is_reached = is_reached_.data();
  std::memset(is_reached, 0, cells);
#pragma GCC unroll 4
  for (const std::uint16_t value : std::span(reached_.data(), cells)) is_reached[value] = 1;
  return static_cast<std::uint16_t>(static_cast<std::uint8_t*>(std::memchr(is_reached, 0, cells)) -
                                    is_reached);
}

}  // namespace nimber
