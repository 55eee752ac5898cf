// The games that judge problems pose, each in terms of a case's numbers.
#pragma once

#include "judge/problem.hpp"

namespace nimber::judged {

/// The list is the heaps.
JudgeGame nim();
JudgeGame misere_nim();
JudgeGame take_up_to_three();
JudgeGame lasker();
/// The list is the stairs, the first of them a sink.
JudgeGame stairs();
/// The list is the cells with a coin.
JudgeGame sliding_coins();

/// The fields are the heap and the largest take.
JudgeGame bash();
/// The fields are the two heaps.
JudgeGame wythoff();
JudgeGame sorted_wythoff();
/// The fields are the purses, and the list the prices.
JudgeGame purchase();

/// The fields are the heaps.
JudgeGame powers_of_two();
JudgeGame fibonacci_nim();

/// The first list is the set of takes.
JudgeGame one_heap_with_set();
JudgeGame heaps_with_set();
/// A list of targets for each vertex, then a list of tokens for each question.
JudgeGame tokens_on_graph();

// Outputs that are more than a word for the winner.
void print_nim_move_count(const Case& one, JudgeContext& context, Output& out);
void print_nim_moves(const Case& one, JudgeContext& context, Output& out);
void print_first_nim_move(const Case& one, JudgeContext& context, Output& out);
void print_winning_bids(const Case& one, JudgeContext& context, Output& out);
void print_wythoff_moves(const Case& one, JudgeContext& context, Output& out);
/// A take from both heaps and a take from one are two lines, even if they leave the same pair.
void print_wythoff_moves_of_each_kind(const Case& one, JudgeContext& context, Output& out);
void print_each_heap(const Case& one, JudgeContext& context, Output& out);
void print_each_heap_list(const Case& one, JudgeContext& context, Output& out);
void print_each_token_list(const Case& one, JudgeContext& context, Output& out);

/// The verdict and the take from both heaps come first; the statement does not order the others.
std::size_t ordered_wythoff_lines(const Case& one);

}  // namespace nimber::judged
