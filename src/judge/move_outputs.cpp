// The problems that ask for winning moves.
#include "games/heaps/bash.hpp"
#include "games/heaps/wythoff.hpp"
#include "judge/judge_games.hpp"

namespace nimber::judged {
namespace {

Output& operator<<(Output& out, const Integer& number) {
  return is_word(number) ? out.number(word(number)) : out << number.to_string();
}

bool takes_from_both(const Case& one, const HeapPair& to) {
  return to[0] != one.field(0) && to[1] != one.field(1);
}

/// Each pair once, or once for each kind of move.
void print_pairs(const Case& one, bool by_kind, Output& out) {
  std::vector<HeapPair> pairs = wythoff_winning_pairs(one.field(0), one.field(1));
  const auto from_one = std::ranges::stable_partition(pairs, [&](const HeapPair& to) {
                          return takes_from_both(one, to);
                        }).begin();
  out.line(pairs.empty() ? "0" : "1");
  for (auto pair = pairs.begin(); pair != pairs.end(); ++pair) {
    std::ranges::sort(*pair);
    if (std::find(by_kind && pair >= from_one ? from_one : pairs.begin(), pair, *pair) == pair)
      out << (*pair)[0] << ' ' << (*pair)[1] << '\n';
  }
}

}  // namespace

void print_nim_move_count(const Case& one, JudgeContext& /*context*/, Output& out) {
  const Integer total = xor_of(one.items());
  out.number(std::ranges::count_if(one.items(), [&](const Integer& heap) { return (heap ^ total) < heap; }))
      << '\n';
}

void print_nim_moves(const Case& one, JudgeContext& /*context*/, Output& out) {
  const Integer total = xor_of(one.items());
  out.line(total == 0 ? "No" : "Yes");
  for (const Integer& heap : one.items()) {
    if ((heap ^ total) < heap) out << heap << ' ' << (heap ^ total) << '\n';
  }
}

void print_first_nim_move(const Case& one, JudgeContext& /*context*/, Output& out) {
  const Numbers& heaps = one.items();
  const Integer total = xor_of(heaps);
  const auto chosen = std::ranges::find_if(heaps, [&](const Integer& heap) { return (heap ^ total) < heap; });
  if (chosen == heaps.end()) return out.line("lose");
  out << *chosen - (*chosen ^ total) << ' ' << Integer(chosen - heaps.begin() + 1) << '\n';
  for (auto heap = heaps.begin(); heap != heaps.end(); ++heap) {
    out << (heap == chosen ? *heap ^ total : *heap) << (heap + 1 == heaps.end() ? '\n' : ' ');
  }
}

// A bid may pass the price, so when the price is within reach, every bid from it on wins.
void print_winning_bids(const Case& one, JudgeContext& context, Output& out) {
  const Integer& price = one.field(0);
  const Integer& most = one.field(1);
  const Integer first = price <= most ? std::max<Integer>(price, 1) : bash_value(price, 1, most);
  const Integer last = price <= most ? most : first;
  if (first == 0 || first > last) return out.line("none");
  for (Integer bid = first; bid <= last; ++bid) {
    context.budget.spend();
    out << bid << (bid == last ? '\n' : ' ');
  }
}

void print_wythoff_moves(const Case& one, JudgeContext& /*context*/, Output& out) {
  print_pairs(one, false, out);
}

void print_wythoff_moves_of_each_kind(const Case& one, JudgeContext& /*context*/, Output& out) {
  print_pairs(one, true, out);
}

std::size_t ordered_wythoff_lines(const Case& one) {
  const std::vector<HeapPair> pairs = wythoff_winning_pairs(one.field(0), one.field(1));
  return !pairs.empty() && takes_from_both(one, pairs.back()) ? 2 : 1;
}

}  // namespace nimber::judged
