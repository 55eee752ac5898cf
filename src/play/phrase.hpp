// A move as words and numbers. What a person types and a legal move are compared in this form.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "positions/position.hpp"

namespace nimber {

/// How well a typed phrase says a move, from worst to best.
enum class Fit : std::uint8_t { none, prefix, without_heap, whole };

struct Phrase {
  /// English, and then the current language if the text has Chinese characters.
  static std::vector<Language> languages_of(std::string_view text);

  static Phrase typed(std::string_view text, Language language);
  static Phrase of(const Position& position, const PlacedMove& move, Language language);

  /// In lower case, and without punctuation. Each Chinese character is a word, so that spaces do not matter.
  static std::vector<std::string> tokens_of(std::string_view text);

  /// For a typed phrase: its words must occur in the move's, and its numbers must be the move's, in order.
  /// In English a heap's number is known by its place in that order, and otherwise by the word beside it.
  [[nodiscard]] Fit fit_to(const Phrase& move) const;

  struct Reading {
    Label label;
    /// Counted from 1. Empty if the move could be in any state.
    std::optional<Integer> state;
  };

  /// The label that the numbers give in a wording, with or without those that only name a heap.
  [[nodiscard]] std::optional<Reading> read_as(const Wording& wording, bool names_heap) const;

  Language language;
  std::vector<std::string> words;
  std::optional<Integer> part;
  Numbers numbers;
  Numbers numbers_but_heap;
  std::optional<Integer> heap;

 private:
  explicit Phrase(Language own) : language(own) {}

  /// In the phrase's language.
  [[nodiscard]] std::string_view localized(std::string_view message) const;

  void add_text(std::string_view text);
  /// Adds a name from a rule file, which need not spell numbers as nimber does.
  void add_name(std::string_view name);
  void add_number(Integer number);
  /// A message whose one mark stands for the number.
  void add_message(std::string_view message, Integer number);

  /// Finds the first number beside the noun of a message such as "heap {}". Else `numbers.size()`.
  [[nodiscard]] std::size_t index_of_number_beside(std::string_view message) const;
  void find_part();
  void find_heap();

  /// For each number, how many words come before it.
  std::vector<std::size_t> words_before_;
};

}  // namespace nimber
