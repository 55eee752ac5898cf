#include "values/misere/presentation.hpp"

#include "core/text.hpp"

namespace nimber {

Presentation::Presentation(const Monoid& monoid) : monoid_(monoid) {
  for (std::size_t element = 1; element < monoid.order(); ++element) {
    if (monoid.origins[element].rest == 0) generators_.push_back(monoid.origins[element].game);
  }
}

std::string Presentation::word(const GameSum& sum) const {
  constexpr std::size_t kLetters = 26;
  std::string text;
  for (std::size_t i = 0; i < generators_.size(); ++i) {
    const auto power = std::ranges::count(sum, generators_[i]);
    if (power == 0) continue;
    text += static_cast<char>('a' + i % kLetters) + std::string(i / kLetters, '\'');
    if (power > 1) text += fmt::format("^{}", power);
  }
  return text.empty() ? "1" : text;
}

std::vector<std::string> Presentation::relations(Budget& budget) const {
  const auto is_least = [&](const GameSum& sum) { return monoid_.least_sum(monoid_.image(sum)) == sum; };
  std::vector<std::string> all;
  for (const GameId game : generators_) {
    for (Element rest = 1; rest < monoid_.order() && monoid_.origins[rest].game <= game; ++rest) {
      GameSum sum = monoid_.least_sum(rest);
      sum.insert(sum.begin(), game);
      budget.spend(sum.size());
      // A product with a part that can be made smaller needs no equation of its own.
      bool is_needed = !is_least(sum);
      for (std::size_t i = 1; is_needed && i < sum.size(); ++i) {
        GameSum part = sum;
        part.erase(part.begin() + i);
        is_needed = is_least(part);
      }
      if (is_needed) all.push_back(word(sum) + " = " + name(monoid_.image(sum)));
    }
  }
  return all;
}

std::vector<std::string> Presentation::losing_names() const {
  std::vector<std::string> names;
  for (Element element = 0; element < monoid_.order(); ++element) {
    if (monoid_.is_losing[element]) names.push_back(name(element));
  }
  return names;
}

}  // namespace nimber
