#include "values/misere/quotient.hpp"

namespace nimber {

Quotient::Quotient(Budget& budget)
    : budget_(budget),
      options_(budget),
      check_(std::make_unique<MonoidCheck>(Monoid(budget), options_, budget)) {}

void Quotient::add(std::span<const GameSum> options) {
  if (options_.games() == games()) options_.add(options);
  if (guess_ || !check_->add_as_known_element()) grow();
}

void Quotient::grow() {
  const auto game = static_cast<GameId>(games());
  if (!guess_) {
    Monoid start = monoid().copy();
    start.add_game(0);
    guess_ = refined(start, {game}, std::nullopt, options_, budget_);
  }
  for (;;) {
    auto check = std::make_unique<MonoidCheck>(guess_->copy(), options_, budget_);
    const std::optional<GameSum> failure = check->least_failure();
    if (!failure) {
      growth_.emplace_back(game, guess_->order());
      check_ = std::move(check);
      return guess_.reset();
    }
    guess_ = refined(*guess_, *failure, !guess_->is_losing[guess_->image(*failure)], options_, budget_);
  }
}

}  // namespace nimber
